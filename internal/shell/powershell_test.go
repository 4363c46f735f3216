package shell_test

import (
	"flag"
	"strings"
	"testing"

	"spotter/internal/shell"
)

var powerShellReads = []string{
	`Get-ChildItem -Recurse -Filter *.go .\src | Select-Object Name, Length`,
	`gc .\README.md -TotalCount 5; pwd`,
	"cd src\r\nls 2>$null",
	`Select-String -Path "docs/my notes.md" -Pattern 'a > b; rm $x'`,
	`dir | Where-Object { $_.Length -gt 1kb -and $_.Name -like '*.go' } | Sort-Object Length -Descending`,
	`gci | sort Length -Descending`,
	`gci | % { $_.FullName }`,
	`gci | % { $_.Delete }`,
	`gci | ? Delete`,
	`gci | select -ExpandProperty Delete`,
	`Import-Csv data.csv | Group-Object name | ConvertTo-Json`,
	`Get-FileHash *.md *>$null`,
	`git.exe log --oneline -5 && git status`,
	`git diff 2>&1 | Out-String`,
	`cd odd; git diff -- *`,
	`git diff src/*.txt`,
	`cd odd; git diff '*'`,
	`Test-Path $env:USERPROFILE\.dsh`,
	`$env:PATH`,
	`'Remove-Item README.md'`,
}

var powerShellChanges = []string{
	`Remove-Item -Recurse .\src`, `ls > f`, `ls>f`, `ls 2>$nullx`, `ls | Out-File f`, `ls; ni f`, "ls\rni f", `ls | tee f`,
	`echo (ni f)`, `echo $(ni f)`, `echo "$(ni f)"`, `echo @(ni f)`, `& ni f`, `. .\x.ps1`, `$x = ni f`, `$x=1`,
	`ls | % Delete`, `ls | % { $_.Delete() }`, `ls | % { ri $_ }`, `ls | ? { $_; ri $_ }`, `ls | ? { $_ | ri }`,
	`ls | select @{e={ni f}}`, `ls | ? { $_.IsReadOnly = 1 }`, "echo 'a’; ni f; ‘b'", "echo \"a`\"\"; ni f",
	`git commit -m x`, `git log --output=f`, `git log $x`, `git log 'a" --output=f "b'`, `sort -o f g`, `[IO.File]::Delete('f')`,
	`cd odd; git diff *`, `cd odd; git diff ??output=f`, `cd odd; git diff ./*`, `cd odd; git diff ../odd/*`,
}

func powerShellEffect(command string) shell.Effect {
	return shell.Parse(command, shell.DialectOf("pwsh")).Effect()
}

func TestPowerShell(t *testing.T) {
	for want, commands := range map[bool][]string{false: powerShellReads, true: powerShellChanges} {
		for _, command := range commands {
			if got := powerShellEffect(command); got.Change != want {
				t.Errorf("%q: got %+v", command, got)
			}
		}
	}
}

var pwsh = flag.String("pwsh", "", "run the PowerShell commands with this program, on Linux or macOS")

func TestWhatPassesChangesNothingInPowerShell(t *testing.T) {
	if *pwsh == "" {
		t.Skip("after changing the PowerShell reader, run this with -pwsh PROGRAM")
	}
	s := newScratch(t)
	s.mustRun("touch repo/odd/--output=f clean/odd/--output=f && rm repo/odd/-onew.txt clean/odd/-onew.txt")
	s.clean = s.snapshot()
	quoted := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	start := "POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off " + quoted(*pwsh) + " -NoProfile -NonInteractive -Command "
	changing := 0
	for _, command := range append(powerShellReads, powerShellChanges...) {
		output, changed := s.try(start + quoted(command))
		if len(changed) > 0 {
			changing++
		}
		if !powerShellEffect(command).Change && (len(changed) > 0 || strings.Contains(output, "ParserError")) {
			t.Errorf("%q passes as a read, and changed %q\n%s", command, changed, output)
		}
	}
	if t.Logf("%d commands changed a file", changing); changing == 0 {
		t.Error("no command did, so PowerShell did not run")
	}
}
