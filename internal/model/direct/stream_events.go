package direct

import (
	"encoding/json"

	"github.com/tidwall/gjson"
)

// chatStream collects the chunks of Chat Completions.
type chatStream struct {
	message *pieces
	calls   []*streamedCall
	details []*pieces // OpenRouter's reasoning
	finish  string
	usage   any
	done    bool
}

type streamedCall struct {
	index          int64
	call, function *pieces
}

func (s *chatStream) add(event gjson.Result) {
	if s.message == nil {
		s.message = newPieces()
	}
	if usage := event.Get("usage"); usage.IsObject() {
		s.usage = usage.Value()
	}
	if finish := event.Get("choices.0.finish_reason").Str; finish != "" {
		s.finish = finish
	}
	s.done = s.done || s.finish != "" || event.Get("done").Bool()
	delta := event.Get("choices.0.delta")
	s.message.append("content", chatText(delta.Get("content").Value()))
	s.message.merge(delta.Get("{refusal,reasoning,reasoning_content}"), "refusal reasoning reasoning_content")
	for _, part := range delta.Get("tool_calls").Array() {
		c := s.callOf(part)
		c.call.merge(part.Get("{id,extra_content}"), "")
		c.function.merge(part.Get("function"), "arguments")
	}
	for _, part := range delta.Get("reasoning_details").Array() {
		s.detailOf(part).merge(part, "text summary")
	}
}

// callOf also goes by the id, since some servers give every call the same index.
func (s *chatStream) callOf(part gjson.Result) *streamedCall {
	index, id := part.Get("index").Int(), part.Get("id").Str
	for i := len(s.calls) - 1; i >= 0; i-- {
		if c := s.calls[i]; c.index == index && (id == "" || c.call.fields["id"] == id) {
			return c
		}
	}
	s.calls = append(s.calls, &streamedCall{index, newPieces(), newPieces()})
	return s.calls[len(s.calls)-1]
}

// detailOf continues the last piece of reasoning. Encrypted ones come whole.
func (s *chatStream) detailOf(part gjson.Result) *pieces {
	if n := len(s.details); n > 0 && !part.Get("data").Exists() {
		last := s.details[n-1]
		index, _ := last.fields["index"].(float64)
		if last.fields["type"] == part.Get("type").Str && index == part.Get("index").Num {
			return last
		}
	}
	s.details = append(s.details, newPieces())
	return s.details[len(s.details)-1]
}

func (s *chatStream) body() []byte {
	if !s.done {
		return nil
	}
	message := s.message.whole()
	var calls, details []object
	for _, c := range s.calls {
		c.call.fields["function"] = c.function.whole()
		calls = append(calls, c.call.whole())
	}
	for _, detail := range s.details {
		details = append(details, detail.whole())
	}
	if message["tool_calls"] = calls; details != nil {
		message["reasoning_details"] = details
	}
	return marshal(object{"usage": s.usage, "choices": []object{{"finish_reason": s.finish, "message": message}}})
}

// messagesStream collects the events of the Messages API, whose blocks come one after another.
type messagesStream struct {
	blocks []*pieces
	usage  *pieces
	stop   string
}

func (s *messagesStream) add(event gjson.Result) {
	if s.usage == nil {
		s.usage = newPieces()
	}
	const texts = "text thinking signature partial_json"
	switch event.Get("type").Str {
	case "message_start":
		s.usage.merge(event.Get("message.usage"), "")
	case "content_block_start":
		s.blocks = append(s.blocks, newPieces())
		s.blocks[len(s.blocks)-1].merge(event.Get("content_block"), texts)
	case "content_block_delta":
		if len(s.blocks) > 0 {
			s.blocks[len(s.blocks)-1].merge(event.Get("delta.{text,thinking,signature,partial_json}"), texts)
		}
	case "message_delta":
		s.stop = event.Get("delta.stop_reason").Str
		s.usage.merge(event.Get("usage"), "")
	}
}

func (s *messagesStream) body() []byte {
	if s.stop == "" {
		return nil
	}
	content := []object{}
	for _, parts := range s.blocks {
		block := parts.whole()
		if input, _ := block["partial_json"].(string); json.Valid([]byte(input)) {
			block["input"] = json.RawMessage(input)
		}
		delete(block, "partial_json")
		content = append(content, block)
	}
	return marshal(object{"content": content, "stop_reason": s.stop, "usage": s.usage.whole()})
}

// responsesStream collects the events of the Responses API. The last one has
// the whole response, but some gateways leave out the items that came before.
type responsesStream struct {
	items    []json.RawMessage
	response gjson.Result
	status   string
}

func (s *responsesStream) add(event gjson.Result) {
	switch kind := event.Get("type").Str; kind {
	case "response.output_item.done":
		if item := event.Get("item"); item.IsObject() {
			s.items = append(s.items, json.RawMessage(item.Raw))
		}
	case "response.completed", "response.incomplete", "response.failed":
		s.response, s.status = event.Get("response"), kind[len("response."):]
	}
}

func (s *responsesStream) body() []byte {
	if !s.response.IsObject() {
		return nil
	}
	response := object{"status": s.status}
	for name, value := range s.response.Map() {
		response[name] = json.RawMessage(value.Raw)
	}
	if s.response.Get("output.#").Int() == 0 {
		response["output"] = s.items
	}
	return marshal(response)
}
