package text_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"spotter/internal/text"
)

func TestStrings(t *testing.T) {
	for _, c := range [][2]string{
		{text.Head("页面ab", 3), "页面a"},
		{text.Head("a", -1), ""},
		{text.Tail("ab页面", 3), "b页面"},
		{text.Tail("a", 5), "a"},
		{text.Line(" a\n\tb ", 3), "a b"},
		{text.Line("页面 is long", 3), "页面…"},
		{text.Plain("a\x1b[2J\r\u009b\u202eb\n\tc"), "ab\n\tc"},
		{text.WithoutEscapes("\x1b[1;31mred\x1b(B\x1b[m \x1b]8;;https://a.example\x1b\\link\x1b]8;;\a"), "red link"},
		{text.WithoutEscapes("\x1b]8;*/ run() /*\a\x1b[\n"), "]8;*/ run() /*\a[\n"},
		{text.Fold("Use PNPM, 好吗？"), "usepnpm好吗"},
		{text.Indent("a\nb\n", "> "), "> a\n> b"},
		{text.Decode([]byte("a\xffb")), "a\ufffdb"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCutsKeepWholeCharacters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "s")
		n := rapid.IntRange(0, text.Len(s)).Draw(t, "n")
		head, line := text.Head(s, n), text.Line(s, n+1)
		if head+text.Tail(s, text.Len(s)-n) != s || text.Len(head) != n {
			t.Errorf("the head is %q", head)
		}
		if !utf8.ValidString(line) || text.Len(line) > n+1 || strings.ContainsAny(line, "\n\r\x1b") {
			t.Errorf("the line is %q", line)
		}
	})
}

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	const crlf = "名字: a\r\nb 🙂\r\n"
	utf16 := func(order unicode.Endianness) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	for _, saved := range []string{crlf, "\ufeff" + crlf, utf16(unicode.LittleEndian), utf16(unicode.BigEndian)} {
		if got := text.Decode([]byte(saved)); got != "名字: a\nb 🙂\n" {
			t.Errorf("Decode gave %q", got)
		}
		if got, err := io.ReadAll(text.Reader(strings.NewReader(saved))); string(got) != crlf || err != nil {
			t.Errorf("Reader gave %q, %v", got, err)
		}
	}
}

func TestLinesThatComeInSmallPieces(t *testing.T) {
	const limit = 2 << 20
	long := strings.Repeat("x", limit-1)
	for end, want := range map[string]error{"": nil, "\n": nil, "\nx" + long + "\n": text.LineTooLong.With(2)} {
		lines := text.Lines(iotest.OneByteReader(strings.NewReader("a\r\n\n"+long+end)), limit)
		var got []string
		for lines.Scan() {
			got = append(got, lines.Text())
		}
		if !slices.Equal(got, []string{"a", "", long}) || lines.Err() != want {
			t.Errorf("got %d lines and %v, want 3 and %v", len(got), lines.Err(), want)
		}
	}
}

func TestCauseIsTranslatedWhereItCanBe(t *testing.T) {
	outer, cause := text.Phrase{EN: "failed: %v", ZH: "失败：%v"}, text.Phrase{EN: "100% full", ZH: "已满"}
	for _, c := range []struct {
		cause  error
		en, zh string
	}{
		{cause, "failed: 100% full", "失败：已满"},
		{errors.New("EOF"), "failed: EOF", "失败：EOF"},
		{fmt.Errorf("a.txt: %w", cause), "failed: a.txt: 100% full", "失败：a.txt: 100% full"},
	} {
		if got := outer.With(c.cause); got.In("") != c.en || got.In(text.Chinese) != c.zh {
			t.Errorf("got %#v", got)
		}
	}
}

func TestDetect(t *testing.T) {
	const before text.Lang = "as before"
	for message, want := range map[string]text.Lang{
		"fix the typo in README.md":   text.English,
		"修复 src/Login.tsx 的布局":        text.Chinese,
		"好":                           text.Chinese,
		"修复 src/components/Login.tsx": text.Chinese,
		"报错: cannot read properties of undefined in the login form": text.Chinese,
		"ok": before,
		"":   before,
		"Rename the button that says 好 in the settings dialog": text.English,
	} {
		if got := text.Detect(message, before); got != want {
			t.Errorf("%q: got %q", message, got)
		}
	}
}
