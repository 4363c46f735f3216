// Secrets counts the lines that masking changes in the named sessions, which are xz-compressed JSON.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os/exec"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// hostFields hold a host's own ids and opaque data, which no reviewer is shown.
const hostFields = "id uuid signature encrypted_content requestId call_id tool_use_id toolUseID parentToolUseID data base64 image_url " +
	"reasoningOpaque encryptedContent"

var show = flag.Bool("show", false, "print each changed line")

// count is over distinct lines, since transcripts repeat themselves.
type count struct {
	Lines, Masked int
	seen          map[string]bool
}

func (c *count) add(value any) {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			if !text.Among(name, hostFields) {
				c.add(field)
			}
		}
	case []any:
		for _, item := range v {
			c.add(item)
		}
	case string:
		c.addText(v)
	}
}

func (c *count) addText(s string) {
	masked := strings.Split(secret.Mask(s), "\n")
	for i, line := range strings.Split(s, "\n") {
		if c.seen[line] {
			continue
		}
		c.seen[line] = true
		c.Lines++
		if strings.Count(masked[i], secret.Marker) > strings.Count(line, secret.Marker) {
			if c.Masked++; *show {
				fmt.Printf("%q\t%q\n", line, masked[i])
			}
		}
	}
}

func main() {
	flag.Parse()
	c := count{seen: map[string]bool{}}
	sessions, err := exec.Command("xz", append([]string{"-dc"}, flag.Args()...)...).Output()
	if err != nil {
		log.Fatal(err)
	}
	for rows := json.NewDecoder(bytes.NewReader(sessions)); ; {
		var row any
		if err := rows.Decode(&row); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		c.add(row)
	}
	fmt.Println(text.JSON(c, "", ""))
}
