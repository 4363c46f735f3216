package text

// Why no advisor has seen a change.
var (
	MissedWhileOff   = Phrase{"changed while reviews were off", "在审阅关闭期间改动"}
	MissedUnscanned  = Phrase{"may have been changed by commands while reviews were off", "可能在审阅关闭期间被命令改动"}
	MissedNoModel    = Phrase{"changed while no model was chosen", "在未选择模型期间改动"}
	MissedUnsure     = Phrase{"changed meanwhile, perhaps not by the agent", "期间发生改动，未必出自 agent"}
	MissedTooLarge   = Phrase{"too large to show whole", "过大，无法完整展示"}
	MissedOutside    = Phrase{"outside the workspace", "位于工作区之外"}
	MissedOther      = Phrase{"content not shown: %s", "内容未展示：%s"}
	MissedRecordLost = Phrase{"the record of the change was damaged", "该改动的记录已损坏"}
	MissedBudget     = Phrase{"did not fit the budget (maxTranscriptChars, maxReviewsPerMessage)", "超出了预算（maxTranscriptChars、maxReviewsPerMessage）"}
	UnseenWaiting    = Phrase{"waiting for a review", "等待审阅"}
	UnseenFiles      = Phrase{"%v: %v", "%v：%v"}
	RereadForReview  = Phrase{"the user asks for a review of these files as they are now, whoever changed them", "用户要求审阅这些文件的现状，无论改动出自谁手"}

	UnseenNamedFiles = Phrase{"%v (%s): %v", "%v（%s）：%v"}
	StatusUnseen     = Phrase{"No advisor has seen %v", "没有顾问看过 %v"}
	ReviewReaches    = Phrase{"`spotter review` in the chat reads these from the work tree.", "在对话中输入 `spotter review` 可从工作树读取并审阅它们。"}

	someFiles = Phrase{"some files", "部分文件"}
	oneFile   = Phrase{"1 file", "1 个文件"}
	manyFiles = Phrase{"%d files", "%d 个文件"}
)

// MissedOmitted words the reason for which a change came without its texts.
func MissedOmitted(reason string) Phrase {
	switch reason {
	case "too large", "too many changes":
		return MissedTooLarge
	case MissedOutside.EN:
		return MissedOutside
	}
	return MissedOther.With(Line(reason, 100))
}

// Files counts files. Zero stands for a number that is not known.
func Files(count int) Phrase {
	switch count {
	case 0:
		return someFiles
	case 1:
		return oneFile
	}
	return manyFiles.With(count)
}

// The receipt.
var (
	ReceiptStart = Phrase{"Spotter: %v", "Spotter: %v"}
	ReceiptJoin  = Phrase{"%v · %v", "%v · %v"}

	ReceiptTests     = Phrase{"tests", "测试"}
	ReceiptSomeTests = Phrase{"selected tests", "所选测试"}
	ReceiptLint      = Phrase{"lint", "静态检查"}
	ReceiptFormat    = Phrase{"format check", "格式检查"}
	ReceiptTypes     = Phrase{"type check", "类型检查"}
	ReceiptBuild     = Phrase{"build", "构建"}

	ReceiptRunPassed  = Phrase{"%v passed after the last edit", "%v在最后一次改动后通过"}
	ReceiptRunStale   = Phrase{"%v not run since the last edit", "%v在最后一次改动后未运行"}
	ReceiptRunFailed  = Phrase{"%v failed", "%v失败"}
	ReceiptRunNotRun  = Phrase{"%v not run", "%v未运行"}
	ReceiptRunUnknown = Phrase{"%v: result not seen", "%v结果未知"}

	ReceiptReviewed       = Phrase{"reviewed", "已审阅"}
	ReceiptReviewing      = Phrase{"review running", "正在审阅"}
	ReceiptNotYet         = Phrase{"not reviewed yet", "尚未审阅"}
	ReceiptOff            = Phrase{"not reviewed (switched off)", "未审阅（已关闭）"}
	ReceiptNoSettings     = Phrase{"not reviewed (settings unreadable)", "未审阅（设置无法读取）"}
	ReceiptNoAdvisor      = Phrase{"not reviewed (no advisor is on)", "未审阅（没有启用的顾问）"}
	ReceiptNoModel        = Phrase{"not reviewed (no model chosen)", "未审阅（未选择模型）"}
	ReceiptReviewFailed   = Phrase{"not reviewed (the review failed)", "未审阅（审阅失败）"}
	ReceiptPartlyReviewed = Phrase{"review incomplete", "审阅不完整"}
	ReceiptMissed         = Phrase{"%v not reviewed", "%v未审阅"}
	ReceiptDropped        = Phrase{"dropped notes: %d", "丢弃了 %d 条意见"}

	ReceiptPushed          = Phrase{"pushed", "已推送"}
	ReceiptNotPushed       = Phrase{"not pushed", "未推送"}
	ReceiptNotCommitted    = Phrase{"not committed", "未提交"}
	ReceiptPartlyCommitted = Phrase{"%v not committed", "%v未提交"}
	ReceiptOpen            = Phrase{"%d open", "%d 条未解决"}
	ReceiptChanged         = Phrase{"%d changed, not confirmed fixed", "%d 条已改动但未确认修复"}
)
