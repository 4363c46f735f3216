package advisor

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestChangeComesWithItsFunction(t *testing.T) {
	for path, function := range map[string]string{
		"a.go":   "func first(\n\ta int,\n) int {\nFILL\tif a > 0 {\n\t\tCHANGE\n\t}\nFILL\tlast\n}\n",
		"a.py":   "class A:\n    def first(self):\nFILL        for x in y:\n            CHANGE\n\nFILL        last\n",
		"a.ts":   "export const first = async (a) => {\nFILL  items.map((x) => {\n    CHANGE\n  })\nFILL  last\n}\n",
		"a.cs":   "class A\n{\n    public int first(int a)\n    {\nFILL        if (a > 0)\n        {\n            CHANGE\n        }\nFILL        last\n    }\n}\n",
		"a.rs":   "impl A {\n    pub fn first(&self) {\nFILL        CHANGE\nFILL        last\n    }\n}\n",
		"a.java": "class A {\n    void first() throws E {\nFILL        CHANGE\nFILL        last\n    }\n}\n",
	} {
		other := strings.Repeat("outside = 1\n", 5)
		source := other + strings.ReplaceAll(function, "FILL", strings.Repeat("        step()\n", 6)) + other
		diff := hunksInFunctions(path, source, strings.Replace(source, "CHANGE", "changed", 1))
		if !strings.Contains(diff, "first") || !strings.Contains(diff, "last") || strings.Contains(diff, "outside") {
			t.Errorf("%s:\n%s", path, diff)
		}
	}
}

func TestLongFunctionIsOnlyNamed(t *testing.T) {
	source := "func long(a int) {\n" + strings.Repeat("\tanotherStepOfMany(a)\n", 200) + "\tCHANGE\n}\n"
	diff := hunksInFunctions("a.go", source, strings.Replace(source, "CHANGE", "changed", 1))
	if !strings.HasPrefix(diff, "@@ -199,5 +199,5 @@ func long(a int) {\n") || len(diff) > 200 {
		t.Error(diff)
	}
}

func TestWidenedHunksStillGiveTheNewText(t *testing.T) {
	line := rapid.SampledFrom([]string{"func f() {\n", "}\n", "\ta\n", "\tb\n", "\t\tc\n", "\td\n", "\n", "  def g():\n", "x\n"})
	rapid.Check(t, func(t *rapid.T) {
		old := rapid.SliceOfN(line, 1, 60).Draw(t, "before")
		changed := append([]string{}, old...)
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(old)-1), 1, 4).Draw(t, "places") {
			changed[i] = strings.Join(rapid.SliceOfN(line, 0, 2).Draw(t, "new"), "")
		}
		after, got, at := strings.Join(changed, ""), "", 0
		diff := hunksInFunctions("a.go", strings.Join(old, ""), after)
		for l := range strings.Lines(diff) {
			var from int
			if _, err := fmt.Sscanf(l, "@@ -%d", &from); err == nil {
				got, at = got+strings.Join(old[at:from-1], ""), from-1
				continue
			}
			if l[0] != '+' {
				if at++; old[at-1] != l[1:] {
					t.Fatalf("line %d is not %q:\n%s", at, l, diff)
				}
			}
			if l[0] != '-' {
				got += l[1:]
			}
		}
		if got += strings.Join(old[at:], ""); got != after {
			t.Fatalf("%q\n%s", got, diff)
		}
	})
}
