package settings

import (
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/text"
)

// Direct says how to reach models outside dsh.
type Direct struct {
	Providers map[string]Endpoint
	Reviewers map[string]string // "provider" or "provider/model", by host

	// Workspace is the folder under review, from which no program may be run. It is no setting.
	Workspace string

	// Err is set when the providers could not be read. Nothing may be sent
	// then: a default could take code meant for a local model to a public one.
	Err error
}

// Endpoint is a provider that the user has named.
type Endpoint struct {
	API       string `json:"api,omitempty"` // empty for the usual one of a provider with that name
	BaseURL   string `json:"baseURL,omitempty"`
	APIKeyEnv string `json:"apiKeyEnv,omitempty"`
	Program   string `json:"program,omitempty"` // for the providers claude and codex
}

func (d *Direct) declare() []Group {
	return []Group{group(DirectSection, both("Models outside dsh", "dsh 之外的模型"),
		Setting{
			field: &d.Providers, Name: "providers", Type: Endpoints, Default: map[string]Endpoint{}, FileOnly: true,
			Label: both("Providers", "提供方列表"),
			Help:  both("Providers by name, each with api (openai, responses, anthropic or deepseek), baseURL and apiKeyEnv. `spotter config set baseURL` and `apiKeyEnv` write the entry of the provider that you chose.", "按名称列出的提供方，各含 api（openai、responses、anthropic 或 deepseek）、baseURL 和 apiKeyEnv。`spotter config set baseURL` 和 `apiKeyEnv` 写入所选提供方的那一项。"),
		},
		Setting{
			field: &d.Reviewers, Name: "reviewers", Type: Reviewers, Default: map[string]string{}, FileOnly: true,
			Label: both("Reviewer by host", "各宿主的审阅模型"),
			Help:  both("For a host such as claude or codex: the provider or provider/model that reviews there, or none. It outranks provider and model, and never applies in dsh. `spotter install --reviewer` writes it.", "为 claude、codex 等宿主指定在其中审阅的“提供方”或“提供方/模型”，或 none。它优先于 provider 和 model，且不影响 dsh。`spotter install --reviewer` 会写入此项。"),
		},
	)}
}

func (e *Endpoint) declare() []Setting {
	return []Setting{
		{field: &e.API, Name: "api", Type: Choice, Choices: []Option{{Value: "openai"}, {Value: "responses"}, {Value: "anthropic"}, {Value: "deepseek"}}},
		{field: &e.BaseURL, Section: DirectSection, Name: "baseURL", Type: String, check: checkURL, Label: both("The chosen provider's address", "所选提供方的接口地址")},
		{field: &e.APIKeyEnv, Section: DirectSection, Name: "apiKeyEnv", Type: String, check: checkVariable, Label: both("The variable that holds its key", "保存其密钥的环境变量")},
		{field: &e.Program, Section: DirectSection, Name: "program", Type: String, check: checkAbsolute, Label: both("The path of its program, for claude or codex", "其程序的路径，用于 claude 或 codex")},
	}
}

func parseEndpoints(raw any) (map[string]Endpoint, error) {
	byName, ok := raw.(map[string]any)
	if !ok {
		return nil, text.WantObject
	}
	endpoints := map[string]Endpoint{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		endpoint, err := parseEndpoint(byName[name])
		if err != nil {
			return nil, text.InField.Wrap(name, err)
		}
		endpoints[name] = endpoint
	}
	return endpoints, nil
}

func parseEndpoint(raw any) (Endpoint, error) {
	fields, ok := raw.(map[string]any)
	if !ok {
		return Endpoint{}, text.WantObject
	}
	var endpoint Endpoint
	known := endpoint.declare()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		s, ok := named(known, name)
		if !ok {
			return Endpoint{}, unknown(known, name)
		}
		value, err := s.parse(fields[name])
		if err != nil {
			return Endpoint{}, text.InField.Wrap(name, err)
		} else if value != nil {
			s.assign(value)
		}
	}
	return endpoint, nil
}

func checkAbsolute(s string) error {
	if !filepath.IsAbs(s) {
		return text.WantAbsolute
	}
	return nil
}

// The two checks do not repeat a bad value, which may well be a key.

func checkURL(s string) error {
	u, err := url.Parse(s)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return text.WantURL
	}
	return nil
}

func checkVariable(s string) error {
	if strings.Trim(strings.ToUpper(s), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "" {
		return text.WantVariable
	}
	return nil
}
