package cli

import (
	"strings"
	"testing"
)

func TestGate(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	for _, c := range []struct {
		args        []string
		input, want string
		fails       bool
	}{
		{args: []string{"git status"}, want: "read: "},
		{args: []string{"ls; rm f"}, want: "  rm f\n  it deletes f\n"},
		{args: []string{"--json", "ls > f"}, want: `"part": "ls > f"`},
		{args: []string{"--pwsh", "Get-ChildItem"}, want: "read: "},
		{args: []string{"git", "status"}, fails: true},
		{
			args:  []string{"--jsonl"},
			input: "\ufeff" + `{"id":1,"command":"ls"}` + "\r\n\r\n" + `{"id":"b","command":"rm f"}`,
			want:  `{"id":1,"effect":"read"}` + "\n" + `{"id":"b","effect":"change","part":"rm f","why":"it deletes f"}` + "\n",
		},
		{args: []string{"--jsonl"}, input: `{"id":1}`, want: `"command" is missing`, fails: true},
	} {
		var out strings.Builder
		cmd := rootCommand()
		cmd.SetIn(strings.NewReader(c.input))
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		cmd.SetArgs(append([]string{"gate"}, c.args...))
		if err := cmd.Execute(); (err != nil) != c.fails || !strings.Contains(out.String(), c.want) {
			t.Errorf("%q: got %q, %v; want %q", c.args, out.String(), err, c.want)
		}
	}
}
