package shell

import "spotter/internal/text"

// fileTool records the files that a common writing program names.
func (w *walker) fileTool(name string, args []value, at place) error {
	changes := text.ShellChangesFiles.With(name)
	p, err := usage("-afiprRvnT --append --force --parents --recursive --verbose").parse(args)
	if err != nil {
		return changes
	}
	switch name {
	case "mkdir":
		w.change(at.part, changes)
		w.commands[len(w.commands)-1].Change = true
	case "cp", "mv":
		// Either side may be a folder, so the list is never complete.
		w.blame(at.part, changes)
		if len(p.operands) == 2 {
			if name == "mv" {
				w.write(p.operands[0], Write{Delete: true}, at)
			}
			w.write(p.operands[1], Write{}, at)
		}
		return changes
	default:
		write := Write{Delete: name == "rm" || name == "unlink", Append: name == "touch" || p.has("-a --append")}
		if name == "tee" {
			write.Content = at.input
		}
		for _, file := range p.operands {
			w.write(file, write, at)
		}
		if write.Delete && p.has("-r -R --recursive") {
			return changes
		}
	}
	return nil
}
