package dsh

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync/atomic"

	"github.com/creachadair/jrpc2"

	"spotter/internal/clarify"
)

// peer is the plugin, as something that the engine calls.
type peer struct {
	rpc     *jrpc2.Server
	hasPage atomic.Bool // the web app has called, so cards are shown there
}

// call waits for the plugin's answer. If ctx ends first, the plugin is told to stop working on it.
func (p *peer) call(ctx context.Context, method string, params, result any) error {
	token := rand.Text()
	response, err := p.rpc.Callback(ctx, method, map[string]any{"token": token, "params": params})
	if err != nil && ctx.Err() != nil {
		p.notify("abort", map[string]string{"token": token})
		return ctx.Err()
	}
	if err != nil {
		return err
	}
	return response.UnmarshalResult(result)
}

func (p *peer) notify(method string, params any) {
	_ = p.rpc.Notify(context.Background(), method, params) // It fails only once the plugin is gone.
}

// asker shows cards to the user of one session.
func (p *peer) asker(sessionID string) clarify.Asker {
	if p.hasPage.Load() { // The web app steps through every question of a card.
		return clarify.FirstAlone(p.wholeCard(sessionID))
	}
	return p.wholeCard(sessionID)
}

func (p *peer) wholeCard(sessionID string) clarify.Asker {
	return func(ctx context.Context, questions []clarify.Question) ([]clarify.Answer, error) {
		var card struct {
			Answers []clarify.Answer `json:"answers"`
			Code    string           `json:"code"` // why there are none
		}
		if err := p.call(ctx, "ask", map[string]any{"id": sessionID, "questions": forHost(questions, p.hasPage.Load())}, &card); err != nil {
			return nil, fmt.Errorf("%w: %w", clarify.ErrDismissed, err)
		}
		switch card.Code {
		case "":
			return card.Answers, nil
		case "NO_PROVIDER":
			return nil, clarify.ErrNoCard
		}
		return nil, clarify.ErrDismissed // A failure that we do not know must not pass for a host without cards.
	}
}
