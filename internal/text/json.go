package text

import (
	"encoding/json"
	"io"
	"strings"
)

// JSONEncoder returns an encoder that leaves <, > and & readable.
func JSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// JSON writes plain data, which always encodes, as [JSONEncoder] does but with
// no line end. Margin and indent are those of [json.Encoder.SetIndent].
func JSON(plain any, margin, indent string) string {
	var out strings.Builder
	encoder := JSONEncoder(&out)
	encoder.SetIndent(margin, indent)
	_ = encoder.Encode(plain)
	return strings.TrimSuffix(out.String(), "\n")
}
