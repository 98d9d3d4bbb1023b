package rules_test

import (
	"fmt"
	"testing"

	"guessroom/rules"
)

func TestASkillJustBelowZeroIsWrittenWithoutASign(t *testing.T) {
	for skill, want := range map[float64]string{-0.4: "0", -0.6: "-1", 44.5: "44", 99.6: "100"} {
		if got := fmt.Sprint(rules.WholeSkill(skill)); got != want {
			t.Errorf("%v is written as %s", skill, got)
		}
	}
}
