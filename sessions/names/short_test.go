package names

import (
	"strings"
	"testing"
)

func TestAShortNameHasOnlyWhatTellsItApart(t *testing.T) {
	for whole, want := range map[string]string{
		"Ada Okafor,Ben Costa,Cher":            "Ada,Ben,Cher",
		"Ada Okafor,ADA Brown,Ada Obi":         "Ada Ok.,ADA B.,Ada Ob.",
		"Ada Lee,Ada Leeson,Ada":               "Ada Lee,Ada Lees.,Ada",
		"Zoë Laurent,Zoë Laurent 2":            "Zoë,Zoë 2",
		"Zoë Laurent,Zoë Laurent 2,Zoë Martin": "Zoë L.,Zoë L. 2,Zoë M.",
		"Mary Jane Smith,Mary Stone":           "Mary J.,Mary S.",
		"Ali Çelik,Ali Can":                    "Ali Ç.,Ali C.",
		"王小明,李娜,山田 太郎,김민준":                     "小明,李娜,太郎,민준",
		"محمد علي,محمد حسن":                    "محمد ع.,محمد ح.",
	} {
		if got := strings.Join(Short(strings.Split(whole, ",")), ","); got != want {
			t.Errorf("%s gives %s, want %s", whole, got, want)
		}
	}
}
