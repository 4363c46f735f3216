package engine

import "spotter/internal/text"

// Watching reports whether the session's work is checked and reviewed.
func (s *Session) Watching() bool {
	if g, err := s.glance(); err == nil {
		return s.partial(g).watching()
	}
	v, err := s.view()
	return err == nil && v.watching()
}

// Lang returns the language in which the user writes, or fallback if that is not known.
func (s *Session) Lang(fallback text.Lang) text.Lang {
	if v, err := s.view(); err == nil && v.st.Lang != "" {
		return v.st.Lang
	}
	return fallback
}

// BriefForChild words the confirmed brief for a subagent, or returns "".
func (s *Session) BriefForChild() string {
	v, err := s.view()
	if err != nil || !v.clarifying() {
		return ""
	}
	if brief, confirmed := v.st.Clarify.BriefForReview(); brief != nil && confirmed {
		return text.BriefForChild.With(brief.Text(v.st.Lang)).In(v.st.Lang)
	}
	return ""
}
