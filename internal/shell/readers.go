package shell

import "spotter/internal/text"

func reads(name string, args []value) error {
	switch {
	case among(name, "ls cat head tail grep wc echo pwd true"):
		return nil
	case name == "test" || name == "[":
		return test(args)
	case name == "printf":
		return printf(args)
	}
	return text.ShellUnknown.With(excerpt(name))
}

func gitPrintsName([]value) bool { return false }
