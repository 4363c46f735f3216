// Package dsh adapts the engine to DeepSeek Harness. It serves the plugin in
// plugin/server over JSON-RPC, translates the host's messages both ways, reads
// its saved sessions, and diagnoses its profiles.
package dsh
