package text

// About Gemini CLI.
var (
	GeminiNeedsTrust = Phrase{"Gemini CLI runs hooks only in a folder that you trust. Say yes when it asks.", "Gemini CLI 只在你信任的目录中运行钩子。请在它询问时选择信任。"}
	GeminiDistrusts  = Phrase{"%s does not trust this folder, so Gemini CLI runs no hook here", "%s 不信任此目录，因此 Gemini CLI 不会在这里运行钩子"}
	CureGeminiTrust  = Phrase{"To be watched here, trust the folder with /permissions in Gemini CLI.", "要在这里受到监督，请在 Gemini CLI 中用 /permissions 信任此目录。"}
)
