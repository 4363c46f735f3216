package secret

import (
	encoding "encoding/base64"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

// Some keys are made to be shipped to every browser. They are masked like any
// other, but none is Certain, so finding one in a file interrupts nobody.

// publishable reports whether a key's prefix says that it is public.
func publishable(key string) bool {
	return text.HasAnyPrefix(key, "pk_", "pk.", "pk-", "sb_publishable_", "phc_")
}

// publicName reports whether a name says that its value is public.
func publicName(name string) bool {
	for _, w := range splitName(name) {
		if listed(w, " anon publishable ") {
			return true
		}
	}
	return false
}

// firebaseWebKey reports whether the Google key at start stands in a Firebase
// app's configuration. The same shape elsewhere, as for Gemini, is a secret.
func (sc *scanner) firebaseWebKey(start int) bool {
	before := strings.ToLower(sc.s[max(0, start-200):start])
	name := before[strings.LastIndexAny(before, "\n,{")+1:]
	if text.HasAny(name, "gemini", "genai", "server", "secret") {
		return false
	}
	if text.HasAny(name, "firebase", "current_key") {
		return true
	}
	around := text.Fold(sc.s[max(0, start-400):min(len(sc.s), start+400)])
	_, named := after(strings.TrimLeft(name, " \t\"'+<"), 0, "apiKey", "string>") // The second is an iOS property list's.
	return named && text.HasAny(around, "authdomain", "senderid", "firebaseconfig", "firebaseoptions", "initializeapp", "storagebucket")
}

// serviceRole reports whether a JWT is a Supabase project's key that bypasses
// every access rule. The keys of the local demo stack are published.
func serviceRole(token string) bool {
	parts := strings.Split(token, ".")
	if len(parts) != 3 || len(parts[2]) < 40 || !random(parts[2]) {
		return false
	}
	claims, err := encoding.RawURLEncoding.DecodeString(parts[1])
	return err == nil && gjson.GetBytes(claims, "role").Str == "service_role" && gjson.GetBytes(claims, "iss").Str != "supabase-demo"
}
