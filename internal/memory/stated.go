package memory

import (
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	// A longer message is a plan or a pasted document, whose "never" is about the product.
	maxStatingChars = 1200
	maxStatedChars  = 300
	minStatedWords  = 2
)

// workVerbs are what an agent does, and seldom what its product does.
const workVerbs = `(?:use|run|commit|push|force|merge|rebase|amend|edit|touch|modify|change|delete|remove|ask|tell|write|add|create|make|` +
	`check|test|verify|try|skip|ignore|install|update|follow|prefer|keep|put|read|do|work|answer|reply|respond|speak|explain|mention|` +
	`leave|start|stop|open|deploy|publish|release|format|lint|build|assume|guess|hard-?code|disable|bypass|mock|bump|document|include|` +
	`name|confirm|wait|review|fix|apply|avoid|ensure|revert|reset|squash|stash|git|npm|npx|yarn|pnpm|bun|pip|sudo)\b`

const (
	clauseStart = `(?:^|[,;:(] ?| - | and | but )(?:(?:no|yes|ok|okay|and|but|also|so|oh|btw|again|please|pls|just|remember(?: to)?|note)[,:]? )*`
	addressed   = `(?:(?:you|we) (?:should|must|need to|have to|are to) |(?:make sure|be sure|i want you|i need you|i told you)(?: that)? (?:to |you ))?`
	lasting     = `(?:from now on|from here on(?: out)?|going forward|moving forward|in (?:the )?future|for (?:the )?future(?: reference)?|next time|henceforth|as a (?:general )?rule)`
	instruction = `(?:please |just )?` + addressed + `(?:(?:always|never|only|don't|dont|do not|no more|let's|lets|if|when|whenever|before|after)\b|` + workVerbs + `)`
	rulesFile   = `(?:claude|agents|gemini)\.md`
	rule        = `(?:\w+ ){0,2}rule\b`
)

var (
	statesRule = text.AnyOf(
		clauseStart+addressed+"(?:always|never(?: ever)?|(?:don't|dont|do not) ever) (?:"+workVerbs+"|`)",
		clauseStart+lasting+`[,:]? `+instruction,
		`^from now on\b`,
		`\b(?:you|claude|codex|the agent) (?:should|must) (?:always|never) \w+ .`,
		clauseStart+instruction+`[^,]{3,} (?:from now on|going forward|in the future|next time)\W*$`,
		clauseStart+`(?:we |you |i )?(?:don't|dont|do not|stop) .{3,} (?:ever|ever again)(?:\W*$|,)`,
		clauseStart+workVerbs+`.{3,}, always\W*$`,
		clauseStart+`(?:whenever|every time|each time|any ?time) you \w+.{3,}(?:, `+instruction+`| (?:always|make sure|you (?:should|must|need to)) )`,
		clauseStart+`i (?:always|never|don't ever|dont ever|generally) (?:want you to|prefer) .`,
		clauseStart+`i (?:like|prefer) (?:all|every|each) .{3,} to .`,
		// The user asks for a rule to be written down, and says what it is.
		`\b(?:make|add|create|write|update) (?:an?|that|the|this) `+rule+` (?:that|to (?:specify|record|say|make sure|always|never)|specifying|saying)\b.{15,}`,
		`\b(?:add?|put|note|update|extend|edit|write|record|document)\b.{0,20} `+rulesFile+`.{0,25} (?:that|to (?:say|always|never)|saying) .{15,}`,
		clauseStart+`(?:remember|memori[sz]e)(?: this| that)?: .{8,}`,
		`(?:^|[，,：:])请?你?(?:以后|今后|往后|从现在[起开]始?|从今以后|下次)[，,]?.{0,20}(?:不要|别|不许|不准|禁止|都|请|必须|一律|记得|要|先|只|用)`,
		`(?:^|[，,：:])请?你?(?:永远(?:不要|别|都要|用)|(?:始终|总是要|一律)(?:使用|用|先|保持)|记住[，,：:].{4,}|每次.{1,20}[前后].{0,3}(?:都要|都必须|必须|记得))`,
	)
	// asksToRecord says that a rule stands elsewhere in the message.
	asksToRecord = text.AnyOf(
		`\b(?:make|add|create) an? `+rule+`(?: \(.*\))? (?:for|about|recording|to record) (?:it|this|that)\b`,
		`\b(?:record|document|save|remember) (?:this|that|it) (?:as an? `+rule+`|for (?:the future|next time))`,
	)
	asksQuestion = text.AnyOf(`[?？]$`, `吗\PL*$`, `^(?:why|how|what|should|does|is|are|did|didn't|didnt)\b`)
	// quotedText is not the user's own word.
	quotedText = text.AnyOf("(?s)```.*?(?:```|$)", `(?s)<[a-z][\w-]*>.*</[a-z][\w-]*>`)
	leadIn     = text.AnyOf(`^(?i:(?:no|yes|ok|okay|and|but|also|so|oh|btw)\b[,:]? +)+`)
)

// StatedRule finds a lasting rule in a message of the user's, such as "from now
// on, never run `npm install`". It returns the rule's Text, masked, with the
// Command or Path that it forbids, if it names one.
func StatedRule(message string) (Preference, bool) {
	if len(message) > 16*maxStatingChars {
		return Preference{}, false
	}
	if message = quotedText.Remove(message); text.Len(message) > maxStatingChars {
		return Preference{}, false
	}
	all := sentences(message)
	var found []Preference
	for _, sentence := range all {
		if s := normalised(sentence); statesRule.Match(s) && !asksQuestion.Match(s) {
			found = append(found, RuleOf(sentence))
		}
	}
	recorded := slices.IndexFunc(all, func(sentence string) bool { return asksToRecord.Match(normalised(sentence)) })
	if len(found) == 0 && recorded > 0 && !asksQuestion.Match(normalised(all[recorded-1])) {
		found = append(found, RuleOf(all[recorded-1]))
	}
	found = slices.DeleteFunc(found, func(p Preference) bool { return !standsAlone(p.Text) })
	if len(found) == 0 {
		return Preference{}, false
	}
	p := found[max(0, slices.IndexFunc(found, Preference.Enforced))]
	p.Text = leadIn.Remove(p.Text)
	return p, true
}

// RuleOf takes words as a rule, and derives the command or path that they forbid.
func RuleOf(words string) Preference {
	p := Preference{Text: strings.Join(strings.Fields(text.Plain(secret.Mask(words))), " "), Enabled: true}
	p.Command, p.Path = forbidden(strings.ReplaceAll(p.Text, "’", "'"))
	return p
}

// Enforced reports whether the guard holds anything for the preference.
func (p Preference) Enforced() bool { return p.Command != "" || p.Path != "" }

var pointsElsewhere = text.AnyOf(`\b(?:do|doing) (?:that|this|it|so)(?: again| from now on| going forward| in the future| next time)?\W*$`, `[:：]$`)

// standsAlone reports whether a rule would still mean something in another session.
func standsAlone(rule string) bool {
	longEnough := len(strings.Fields(rule)) >= minStatedWords || strings.ContainsFunc(rule, text.IsHan)
	return longEnough && text.Len(rule) <= maxStatedChars && !pointsElsewhere.Match(normalised(rule))
}

func normalised(sentence string) string {
	return strings.ToLower(strings.ReplaceAll(strings.Join(strings.Fields(sentence), " "), "’", "'"))
}

// sentences splits a message, but never inside backticks or quotation marks.
func sentences(message string) (all []string) {
	for line := range strings.Lines(message) {
		runes, start := []rune(strings.TrimLeft(line, "-*>• \t")), 0
		var closing rune
		for i, r := range runes {
			last := i == len(runes)-1
			switch {
			case r == closing:
				closing = 0
			case closing == 0 && (r == '`' || r == '"'):
				closing = r
			}
			ends := strings.ContainsRune("。！？", r) || strings.ContainsRune(".!?", r) && !last && runes[i+1] == ' '
			if last || ends && closing == 0 {
				if sentence := strings.TrimSpace(string(runes[start : i+1])); sentence != "" {
					all = append(all, sentence)
				}
				start = i + 1
			}
		}
	}
	return all
}
