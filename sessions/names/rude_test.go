package names_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"guessroom/sessions/names"
)

func TestRealNamesAreNotRude(t *testing.T) {
	for name := range strings.SplitSeq(`Nasser|Harshit|Ana Lopez|Ana L|Ana1|Conrad306|Cassandra|Hassan|Dickens|Hancock|Cummings|Titus|Shital|`+
		`Kshitij|Yamashita|Ashita|Scunthorpe|Essex|Sexton|Analise|Janus|Nazir|Nazia|Fukuda|Phuc|Wang|Nigel|Nigar|Ali Butt|Van Dyke|Butter|`+
		`Assad|As|Bob|Pop|Con|Siriporn|Penistone|Cockburn|Arsen|Phoebe|Pakiza|455|007|Li|李|Саша|Rosa|J R R|`+
		`Wang Shiting|Shiting Zhou|Hoe Wei Ling|Tan Hoe Seng|Team 7175|Room 455|Table #8008|Zia Ur Rehman Butt|Ali A Butt|Ashit|Imashita|Lovell|Eaton|`+
		`Dickman|Likhita|Urvashi|Uranga|Mykola|Fatima|Bigelow|Kissinger|Nguyễn Thị Mỹ|Oluwaseun|Şükrü|Wojciech|Siobhán|Anushka|Titilayo|Assunta|`+
		`Concha Pinto|Péter|Randi Lund|Marica|Pau|Con|Mose|Chu Chi|فرج|Mufti|Maths am Montag|Mia Gerber|Ami|Cono|Semen|Orina|Polla|Salak`, "|") {
		if names.Rude(name) {
			t.Errorf("%q is held back", name)
		}
	}
}

func TestDisguisesDoNotHelp(t *testing.T) {
	for name := range strings.SplitSeq("sh1t|SHIT|$h!t|shiiit|s h i t|s.h.i.t|shít|ｓｈｉｔ|shіt|sh\u200dit|shit99|MrShit|Big Dick|bigdick|dickhead|"+
		"a55|Butt|wanker|shitty|bullshit|f*ck|xXfuckerXx|b1tch3s|Hitler|🖕🏽|卐|8===D|kys|shitlord|xXshitXx|bitchez|"+
		"Lick My Butt|Ur A Hoe|u a hoe|Big Butt|You're a hoe|Sam is a hoe|ilovepenis|ILIKEBOOBS|suckmydick|eatshit|urahoe|buttlicker|mybigdick|Shiting|"+
		"You Shiting|Hoe Bag|Butt Head|s h 1 t|Team t1t5|"+
		"Arschloch|du Hurensohn|KURWA|kurw4|gowno1 ty debil|Gilipollas|hijo de puta|hijodeputa|cabron|connard|caralho|orospu|сука|चूतिया|chutiya|حرامی|شرموطة|傻逼|"+
		"asshat|dickwad|shitbrain|dumbass|poopyhead|jackass|pissstain|cockmuncher|penisbutt", "|") {
		if !names.Rude(name) {
			t.Errorf("%q passes", name)
		}
	}
}

func TestPickedNamesAreCleanFriendlyAndDistinct(t *testing.T) {
	rng, taken := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for range 2000 {
		name := names.Pick(nil, rng, func(key string) bool { return taken[key] })
		if clean, err := names.Clean(name); err != nil || clean != name || names.Rude(name) || taken[names.Key(name)] {
			t.Fatalf("picked %q: %v", name, err)
		}
		taken[names.Key(name)] = true
	}
}
