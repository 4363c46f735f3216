package dsh

import (
	"cmp"
	"strings"
)

// block is one part of a dsh message. Kinds that are not listed here are passed over.
type block struct {
	Type string `json:"type"` // text, reasoning, image, tool-call or tool-result
	Text string `json:"text"`

	Attachment struct {
		Name string `json:"name"`
	} `json:"attachment"`

	// Of a tool call.
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`

	// Of a tool result, which older hosts nest in a block.
	Content blocks `json:"content"`
	IsError bool   `json:"isError"`
}

type blocks []block

// text joins what a reader would see, without the model's reasoning.
func (b blocks) text() string {
	var parts []string
	for _, part := range b {
		switch part.Type {
		case "text":
			parts = append(parts, part.Text)
		case "tool-result":
			parts = append(parts, part.Content.text())
		}
	}
	return strings.Join(parts, "\n")
}

// attachments names the images and files among the blocks.
func (b blocks) attachments() []string {
	var names []string
	for _, part := range b {
		if part.Type == "image" || part.Type == "file" {
			names = append(names, cmp.Or(part.Attachment.Name, part.Type))
		}
	}
	return names
}
