package engine

import (
	"os"
	"path/filepath"
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/clarify"
	"spotter/internal/store"
	"spotter/internal/text"
)

// turnsFolder has a file for each message of the user's, named after its ID.
// It is empty while that turn lasts, and then holds the turnEnd.
const turnsFolder = "turns"

// maxSearched is how many of a conversation's latest messages Inherit looks for.
const maxSearched = 50

// turnEnd is where a conversation stood when one of its turns was over.
type turnEnd struct {
	Clarify    clarify.State `json:"clarify"`
	Lang       text.Lang     `json:"lang,omitempty"`
	LastAnswer string        `json:"lastAnswer,omitempty"`
}

// Origin says where a forked or rewound conversation comes from.
type Origin struct {
	Session  string   // its ID, if the host names it; the session's own for a rewind
	Messages []string // the IDs of the user's messages that the conversation holds, oldest first
}

// Inherit carries the gate, the brief and the switch into a fork, or takes the
// first two back with a rewind. It does nothing to a fork that is under way, so
// a host may call it whenever a session appears.
func (s *Session) Inherit(origin Origin) error {
	own, err := s.view()
	rewind := origin.Session == s.info.ID
	if err != nil || s.info.Child || !rewind && own.st.Info.ID != "" {
		return err
	}
	dir, turn := s.findTurn(origin)
	if dir == "" {
		return nil
	}
	var source state
	if err := store.Load(filepath.Join(dir, stateFile), formatVersion, &source); err != nil || source.Info.ID == "" {
		return err
	}
	end := source.turnEnd()
	if info, err := os.Stat(turn); err == nil && info.Size() > 0 {
		end = turnEnd{}
		if err := store.Load(turn, formatVersion, &end); err != nil {
			return err
		}
	} else if rewind && len(origin.Messages) == 0 {
		end = turnEnd{Lang: end.Lang}
	}
	end.Clarify.Opinion = nil
	return s.update(func(t *tx) {
		t.closeTurn()
		t.st.Clarify, t.st.Lang, t.st.LastAnswer, t.st.Hints = end.Clarify, end.Lang, end.LastAnswer, nil
		if !rewind {
			t.st.Switch, t.st.GateMode, t.st.Checks = source.Switch, source.GateMode, source.Checks
			t.st.CI = source.CI // Its findings come along, and only a look settles them.
			t.inheritFindings(store.Key(source.Info.ID))
		}
		t.noteGateMode()
		t.noticeProvider()
		if task := t.st.Clarify.Task; !rewind && task != "" && t.st.ProviderChosen && t.watching() {
			t.write(advisor.UserWords(task, nil))
		}
	})
}

// findTurn returns the folder of the session that an origin leads to, and the
// file of the latest turn that is known. Message IDs outlast a fork.
func (s *Session) findTurn(origin Origin) (dir, turn string) {
	sessions, _ := os.ReadDir(s.config.Home.Sessions()) // With none, there is nothing to inherit.
	for _, id := range slices.Backward(last(origin.Messages, maxSearched)) {
		for _, folder := range sessions {
			dir = filepath.Join(s.config.Home.Sessions(), folder.Name())
			if turn = turnPath(dir, id); !store.Exists(turn) {
				continue
			}
			if origin.Session != "" && origin.Session != s.info.ID && isEmpty(turn) {
				return s.namedOr(origin.Session, dir), ""
			}
			return dir, turn
		}
	}
	if origin.Session == "" {
		return "", ""
	}
	return s.config.Home.Session(origin.Session), ""
}

// namedOr prefers the parent that the host names, which may have been switched
// off since it was itself forked.
func (s *Session) namedOr(id, dir string) string {
	if named := s.config.Home.Session(id); store.Exists(filepath.Join(named, stateFile)) {
		return named
	}
	return dir
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
}

func turnPath(dir, messageID string) string {
	return filepath.Join(dir, turnsFolder, store.Key(messageID))
}

func (st *state) turnEnd() turnEnd { return turnEnd{st.Clarify, st.Lang, st.LastAnswer} }

// openTurn lets a later fork or rewind find the turn that a message begins.
func (t *tx) openTurn(messageID string) {
	t.listCredentialFiles()
	t.closeTurn()
	if t.st.Message = messageID; messageID != "" {
		t.extraFiles = append(t.extraFiles, store.File{Path: turnPath(t.dir, messageID)})
	}
}

func (t *tx) closeTurn() {
	if t.st.Message == "" {
		return
	}
	file, _ := store.Document(turnPath(t.dir, t.st.Message), formatVersion, t.st.turnEnd()) // The state encodes, so this does.
	t.extraFiles, t.st.Message = append(t.extraFiles, file), ""
}
