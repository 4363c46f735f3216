package text

// What goes wrong with stored files.
var (
	FileCorrupt    = Phrase{"%s is corrupt and was left as it is: %v", "%s 已损坏，未作改动：%v"}
	FileTooNew     = Phrase{"%s has format version %d, which needs a newer Spotter", "%s 的格式版本为 %d，需要更新的 Spotter"}
	FileTooLarge   = Phrase{"%s is larger than the limit of %d bytes", "%s 超过 %d 字节的上限"}
	FileNotPlain   = Phrase{"%s is not a regular file", "%s 不是普通文件"}
	FileBusy       = Phrase{"%s is locked by another process", "%s 正被其他进程锁定"}
	FileUnreadable = Phrase{"%s cannot be read: %v", "无法读取 %s：%v"}
	AtLine         = Phrase{"line %d: %v", "第 %d 行：%v"}
	FileNotSaved   = Phrase{"could not save %s: %v", "无法保存 %s：%v"}
)
