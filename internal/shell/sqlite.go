package shell

import (
	"slices"
	"strings"
	"unicode"

	"spotter/internal/text"
)

// sqlite lets through queries that are spelled out, as arguments or as input.
func sqlite(args []value, input string) error {
	var operands []value
	for ; len(args) > 0; args = args[1:] {
		option := "-" + strings.TrimLeft(args[0].text, "-")
		switch {
		case args[0].operand && !args[0].many:
			operands = append(operands, args[0])
		case args[0].exact && text.Among(option, "-separator -nullvalue") && len(args) > 1 && !args[1].many:
			args = args[1:]
		case !args[0].exact || !text.Among(option, "-readonly -header -noheader -column -csv -json -line -list -box -table -markdown -tabs -batch -bail -safe"):
			return text.ShellOption.With(excerpt(args[0].text))
		}
	}
	if len(operands) == 1 && input != "" && !strings.ContainsAny(input, "$`") {
		operands = append(operands, literal(input))
	}
	if len(operands) < 2 || !all(operands[1:], func(v value) bool { return v.exact && onlyQueries(v.text) }) {
		return text.ShellForm.With("SELECT")
	}
	return nil
}

func onlyQueries(script string) bool {
	var sql strings.Builder
	for line := range strings.Lines(strings.ToLower(script)) {
		command := strings.Fields(line)
		switch {
		case len(command) == 0 || command[0][0] != '.':
			sql.WriteString(line)
		case strings.ContainsAny(line, "'\"`;[/"), !text.Among(command[0], ".schema .fullschema .tables .indexes .indices .databases .dbinfo .dump .mode .headers .header .width .print"):
			return false
		}
	}
	for statement := range strings.SplitSeq(withoutLiterals(sql.String()), ";") {
		words := strings.FieldsFunc(statement, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
		if len(words) > 0 && !isQuery(words) {
			return false
		}
	}
	return true
}

func isQuery(words []string) bool {
	if words[0] == "pragma" && len(words) > 1 {
		return text.Among(words[1], "table_info table_xinfo table_list index_list index_info foreign_key_list foreign_key_check integrity_check quick_check database_list") ||
			len(words) == 2 && text.Among(words[1], "user_version schema_version journal_mode page_count page_size foreign_keys")
	}
	return text.Among(words[0], "select with explain values") && !slices.ContainsFunc(words, func(word string) bool {
		return text.Among(word, "insert update delete into pragma writefile edit load_extension fts3_tokenizer optimize pragma_optimize")
	})
}

// withoutLiterals blanks SQL's comments, and makes a string one word, since it can be a
// pragma's new value. A quoted name stays, since it can name a function.
func withoutLiterals(sql string) string {
	var out strings.Builder
	for sql != "" {
		opening, closing := sql[:1], ""
		switch {
		case strings.HasPrefix(sql, "--"):
			opening, closing = "--", "\n"
		case strings.HasPrefix(sql, "/*"):
			opening, closing = "/*", "*/"
		case opening == "[":
			closing = "]"
		case strings.Contains("'\"`", opening):
			closing = opening
		default:
			out.WriteString(opening)
			sql = sql[1:]
			continue
		}
		var inside string
		inside, sql, _ = strings.Cut(sql[len(opening):], closing)
		switch out.WriteByte(' '); opening {
		case "[", `"`, "`":
			out.WriteString(inside + " _ ")
		case "'":
			out.WriteString("_ ")
		}
	}
	return out.String()
}
