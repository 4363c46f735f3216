package transcript

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Message reads content that is a string or a list of blocks, as messages and
// tool results are in most hosts. Images are named, not kept.
func Message(content gjson.Result) (words string, images []string) {
	if !content.IsArray() {
		return content.String(), nil
	}
	var parts []string
	for _, block := range content.Array() {
		if part := block.Get("text"); part.Exists() {
			parts = append(parts, part.String())
		} else if kind := strings.ToLower(block.Get("type").Str); strings.Contains(kind, "image") || kind == "document" {
			images = append(images, kind)
		}
	}
	return strings.Join(parts, "\n"), images
}

// Output words a tool's result for a reviewer.
func Output(response gjson.Result) string {
	if response.IsObject() {
		if content := response.Get("content"); content.IsArray() {
			response = content
		}
	}
	if response.IsArray() && !response.Get("0.type").Exists() {
		return response.Raw
	}
	words, images := Message(response)
	for _, image := range images {
		words += "\n[" + image + "]"
	}
	return words
}

// Args returns a call's arguments, in a map that the caller may change.
func Args(input gjson.Result) map[string]any {
	if input.Type == gjson.String { // Model APIs give them as JSON in a string.
		input = gjson.Parse(input.Str)
	}
	args := map[string]any{}
	if input.IsObject() && (len(input.Raw) <= maxBrackets || Valid(input.Raw)) {
		input.ForEach(func(name, value gjson.Result) bool {
			args[name.Str] = value.Value()
			return true
		})
	}
	return args
}
