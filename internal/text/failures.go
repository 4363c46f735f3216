package text

// ProviderFailure words the kind of a provider's failure.
func ProviderFailure(code string) Phrase {
	switch code {
	case "AUTH":
		return Phrase{"the provider did not accept the key or login", "提供方不接受当前的密钥或登录"}
	case "QUOTA":
		return Phrase{"the account's quota or balance is used up", "账户的额度或余额已用完"}
	case "RATE_LIMIT":
		return Phrase{"the provider is limiting the rate of requests", "提供方正在限制请求频率"}
	case "SERVER":
		return Phrase{"the provider had a fault", "提供方出现故障"}
	case "TRANSPORT":
		return Phrase{"the provider could not be reached", "无法连接提供方"}
	case "STREAM_CLOSED":
		return Phrase{"the reply broke off", "回复中途断开"}
	case "EMPTY_RESPONSE":
		return Phrase{"the reply was empty", "回复为空"}
	case "TIMEOUT":
		return Phrase{"no answer came in time", "等待回复超时"}
	case "INVALID_REQUEST":
		return Phrase{"the provider refused the request", "提供方拒绝了请求"}
	case "CONTEXT_WINDOW_EXCEEDED":
		return Phrase{"the request is too long for the model", "请求超出了模型的上下文长度"}
	}
	return Phrase{"the request failed", "请求失败"}
}

// ProviderSaid adds the provider's own words to a ProviderFailure.
var ProviderSaid = Phrase{"%v (%s)", "%v（%s）"}
