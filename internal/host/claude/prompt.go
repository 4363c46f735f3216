package claude

import "strings"

// tagged returns what stands between <name> and </name>.
func tagged(s, name string) string {
	_, rest, _ := strings.Cut(s, "<"+name+">")
	inside, _, _ := strings.Cut(rest, "</"+name+">")
	return inside
}

// withBody words a slash command as the user meant it: what they typed, and what it stands for.
func withBody(command, body string) string { return strings.TrimSpace(command + "\n\n" + body) }

// rejectionReason returns what the user typed as they rejected a call, or "".
func rejectionReason(result string) string {
	if !strings.HasPrefix(result, "The user doesn't want to proceed with this tool use.") {
		return ""
	}
	_, reason, _ := strings.Cut(result, "the user said:\n")
	if strings.HasPrefix(reason, "The user wants to clarify these questions.") { // The host's words for a button.
		return ""
	}
	reason, _, _ = strings.Cut(reason, "\n\nNote: The user's next message")
	return strings.TrimSpace(reason)
}
