package engine

import (
	"context"
	"strconv"

	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/secret"
	"spotter/internal/text"
)

// secondOpinion asks a model about a message of which the local judge was
// unsure. If that fails, Settle decides without it.
func (s *Session) secondOpinion(ctx context.Context) error {
	t, err := s.view()
	if err != nil || t.st.Clarify.Opinion == nil {
		return err
	}
	message := t.st.Clarify.Opinion.Message
	release, err := s.lease("opinion" + strconv.Itoa(message%2)) // A late answer about the last message must not hold up this one.
	if release == nil {
		return err
	}
	defer release()
	if t, err = s.view(); err != nil || t.st.Clarify.Opinion == nil || t.st.Clarify.Opinion.Message != message {
		return err
	}
	ask, route, used, failure := t.askOpinion(ctx)
	if ctx.Err() != nil {
		return nil
	}
	return s.update(func(t *tx) {
		t.st.Reviews.Opinions = t.st.Reviews.Opinions.Add(used)
		t.st.Effort.spend(route, used)
		verdict := &ask
		if failure != nil {
			verdict = nil
			t.log("error", fields{"error": secret.Mask("second opinion: " + failure.Error())})
		}
		if o := t.st.Clarify.Opinion; o != nil && o.Message == message {
			t.st.Clarify.Settle(verdict, t.policy())
		}
	})
}

func (v *snapshot) askOpinion(ctx context.Context) (ask bool, route model.Route, used model.Usage, err error) {
	if !v.watching() { // The user has just switched reviews off.
		return false, route, used, text.ReviewsAreOff
	}
	client := v.config.Models(v.settings.Values)
	catalog, err := catalogOf(ctx, client)
	if err != nil {
		return false, route, used, err
	}
	route, _, ok := roster.Advisor{}.Route(v.settings.Advisors, v.agentRoute(), catalog) // A review reports the warning.
	if !ok {
		return false, route, used, text.NoProvider
	}
	route.Effort = model.NearestEffort(catalog, route, "off")
	ask, used, err = v.st.Clarify.SecondOpinion(ctx, client, route, v.policy())
	return ask, route, used, err
}
