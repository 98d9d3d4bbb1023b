package kit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"guessroom/rules"
	"guessroom/views/locale"
)

// Classes joins the class names that are not empty.
func Classes(names ...string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), " ")
}

// When returns the text if the condition holds, and otherwise nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Spelt writes a code so that a screen reader says its digits, not a number.
func Spelt(code string) string { return strings.Join(strings.Split(code, ""), " ") }

// Minutes writes a time as 2:05.
func Minutes(d time.Duration) string {
	seconds := int(d.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Spaced writes a PIN as it is read aloud: 482 913.
func Spaced(pin string) string {
	if len(pin) <= 3 {
		return pin
	}
	return pin[:3] + " " + Spaced(pin[3:])
}

// SkillWords gives a skill with its scale, which is the same in every game.
func SkillWords(l *locale.Language, skill rules.Skill) string {
	return l.T("Skill: %d. Random play gets 0 on average, and the best play gets 100.", rules.WholeSkill(skill.Skill))
}
