package cli

import (
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"spotter/internal/secret"
	"spotter/internal/text"
	"spotter/internal/verify"
)

// checkProgress keeps one line of a terminal up to date with the checks that are running.
type checkProgress struct {
	stop func() // clears the line

	mu      sync.Mutex // guards running and done
	running []string
	done    int
}

func startCheckProgress(out printer, total int) *checkProgress {
	p, start := &checkProgress{}, time.Now()
	p.stop = keepLine(out, func() text.Phrase {
		p.mu.Lock()
		defer p.mu.Unlock()
		line := text.VerifyProgress.With(p.done, total, int(time.Since(start).Seconds()), secret.Mask(strings.Join(p.running, ", ")))
		width, _, _ := term.GetSize(int(os.Stderr.Fd())) // A line that wraps cannot be cleared.
		return line.Map(func(s string) string { return text.Line(s, max(width, 50)-10) })
	})
	return p
}

func (p *checkProgress) started(check verify.Check) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = append(p.running, check.Command)
}

func (p *checkProgress) ended(result verify.Result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.Index(p.running, result.Command)
	p.running, p.done = slices.Delete(p.running, i, i+1), p.done+1
}
