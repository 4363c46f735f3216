package setup

import (
	"bytes"
	"os"
	"slices"

	"spotter/internal/store"
	"spotter/internal/text"
)

// SlashCommand is the file that makes a host list /spotter and accept it. The
// prompt hook answers the command, so no model gets the file's text.
type SlashCommand struct{ Path, Content string }

// MarkdownCommand is that file as Claude Code and Qwen Code read it. arguments
// is the host's placeholder for what the user typed after the name.
func MarkdownCommand(path, arguments string) SlashCommand {
	return SlashCommand{path, "---\ndescription: " + text.SlashCommandHelp.EN + "\ndisable-model-invocation: true\n---\n/spotter " + arguments + "\n"}
}

// Install is the Edit that writes the file, unless the user has a command of that name.
func (c SlashCommand) Install() Edit {
	return Edit{c.Path, func(content []byte) ([]byte, error) {
		if len(content) > 0 {
			return content, nil
		}
		return []byte(c.Content), nil
	}}
}

// Uninstall makes the edits, and then deletes the file unless the user has made it their own.
func (c SlashCommand) Uninstall(edits ...Edit) (Result, error) {
	changed, err := Apply(edits...)
	content, _ := Read(c.Path) // What cannot be read is not Spotter's.
	if err != nil || !slices.EqualFunc(bytes.Fields(content), bytes.Fields([]byte(c.Content)), bytes.Equal) {
		return Result{Changed: changed}, err
	}
	if err := os.Remove(c.Path); err != nil {
		return Result{Changed: changed}, store.NotSaved(c.Path, err)
	}
	removeMadeFolders(c.Path)
	return Result{Changed: append(changed, c.Path)}, nil
}
