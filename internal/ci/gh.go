package ci

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"spotter/internal/gitcmd"
	"spotter/internal/text"
)

const (
	gitHub      = "github.com"
	requestTime = time.Minute
	// Since version 2.97, gh prints a coloured log only with this flag. Older ones refuse the flag.
	escapesFlag = "--allow-escape-sequences"
)

// API reads GitHub's REST interface. It passes the body of a good reply to read.
type API interface {
	Get(ctx context.Context, path string, read func(body io.Reader) error) error
}

// ErrNoAccess is an answer that asking again will not change.
var ErrNoAccess = errors.New("no access")

// ErrNotFound is about something that is not there, or not yet, or hidden from this login.
var ErrNotFound = errors.New("not found")

// RateLimit is GitHub's demand to wait.
type RateLimit struct{ Until time.Time }

func (RateLimit) Error() string { return "rate limit" }

// GH is the API of one host, through the user's gh.
type GH struct {
	Host      string
	Workspace string // nothing in it has a say in which gh runs, or how
	Dir       string // where gh runs

	loggedIn bool
}

// Get implements API. A host to which the user has not logged in is never contacted.
func (g *GH) Get(ctx context.Context, path string, read func(io.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	if !g.loggedIn {
		cmd, err := g.command(ctx, "auth", "token") // Its output is discarded: Spotter never holds the token.
		if err != nil || cmd.Run() != nil {
			return cmp.Or(ctx.Err(), ErrNoAccess)
		}
		g.loggedIn = true
	}
	args := []string{"api", "--include", "--method=GET", path}
	if !strings.HasSuffix(path, "/logs") {
		return g.request(ctx, args, read)
	}
	err := g.request(ctx, append(args, escapesFlag), read)
	if err != nil && strings.Contains(err.Error(), "unknown flag") {
		return g.request(ctx, args, read)
	}
	return err
}

func (g *GH) request(ctx context.Context, args []string, read func(io.Reader) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd, err := g.command(ctx, args...)
	if err != nil {
		return err
	}
	var complaint strings.Builder
	cmd.Stderr = &complaint
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	reply := bufio.NewReader(output)
	if _, err := reply.Peek(1); err != nil {
		return fmt.Errorf("gh: %v: %s", cmd.Wait(), text.Line(complaint.String(), 200))
	}
	if err := readReply(reply, read); err != nil {
		stop()
		_ = cmd.Wait() // The reply says more than the exit code.
		return err
	}
	_, _ = io.Copy(io.Discard, reply) // Wait reports a body that broke off.
	return cmd.Wait()
}

// readReply reads what `gh api --include` prints. Its body is already decoded, so the headers do not describe it.
func readReply(reply *bufio.Reader, read func(io.Reader) error) error {
	head := textproto.NewReader(reply)
	first, _ := head.ReadLine() // Without it, the headers fail too.
	header, err := head.ReadMIMEHeader()
	if err != nil {
		return err
	}
	_, status, _ := strings.Cut(first, " ")
	code, _ := strconv.Atoi(text.Head(status, 3))
	switch code {
	case http.StatusOK:
		return read(reply)
	case http.StatusNotFound, http.StatusGone, http.StatusUnprocessableEntity:
		return ErrNotFound
	case http.StatusUnauthorized:
		return ErrNoAccess
	case http.StatusForbidden, http.StatusTooManyRequests:
		if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
			return RateLimit{time.Now().Add(time.Duration(seconds) * time.Second)}
		}
		if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
			return RateLimit{time.Unix(reset, 0)}
		}
		message, _ := io.ReadAll(io.LimitReader(reply, 2000))
		if code == http.StatusTooManyRequests || strings.Contains(string(message), "rate limit") {
			return RateLimit{time.Now().Add(time.Minute)}
		}
		return ErrNoAccess
	}
	return fmt.Errorf("gh: %s", text.Line(first, 80))
}

func (g *GH) command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	program, path, err := gitcmd.FindProgram("gh", g.Workspace)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, program, append(args, "--hostname="+g.Host)...)
	cmd.Dir, cmd.WaitDelay = g.Dir, time.Second
	cmd.Env = append(g.environment(), "PATH="+path, "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GH_TELEMETRY=false", "NO_COLOR=1")
	return cmd, nil
}

// environment keeps what gh needs to find its login and the network. gh would
// give a token from the environment to any host of its kind, and the repository
// names the host. So such a token stays only for the host that it is meant for.
func (g *GH) environment() []string {
	chosen := strings.ToLower(cmp.Or(os.Getenv("GH_HOST"), gitHub))
	tokenHost := gitHub
	if strings.HasSuffix(chosen, ".ghe.com") || chosen == "github.localhost" {
		tokenHost = chosen
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		switch strings.ToUpper(name) {
		case "GH_TOKEN", "GITHUB_TOKEN":
			return g.Host != tokenHost
		case "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN":
			return g.Host != chosen
		case "GH_CONFIG_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR", "SSL_CERT_FILE", "SSL_CERT_DIR":
			return !filepath.IsAbs(value) || gitcmd.InProject(g.Workspace, value)
		case "HOME", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT":
			return false
		}
		return true
	})
}
