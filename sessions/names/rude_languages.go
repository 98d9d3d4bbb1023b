package names

import (
	"embed"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The lists of npm's naughty-words, which are under CC BY 4.0. Russian stands in for some of Ukrainian.
//
//go:embed vendor/naughty-words/*.json
var naughtyWords embed.FS

// moreRudeWords are model-labelled. They fill the lists' gaps: mild insults, Ukrainian, Urdu, and Hindi in its own script.
const moreRudeWords = `
	idiot missgeburt spast spasti hurenkind nuttensohn drecksau dummkopf blödmann arschgesicht arschkopf scheißlehrer scheiß scheiss fick_dich
	puto putas cabrona culero mamón capullo subnormal estúpido estúpida zorra pendeja joder chinga chingada
	connards ta_gueule nique_ta_mere fdp abruti crétin bâtard
	otário babaca arrombado viado buceta cuzão
	kretyn idiotka głupek pierdol szmata spierdalaj wypierdalaj kurwo chuju cwel
	aptal gerizekalı piç amk yavşak şerefsiz pezevenk ibne orospu_çocuğu
	сука курва блять бля пизда підор підар підарас мудак мудило дебіл довбойоб гівно лайно срака дупа шльондра падло залупа йобаний їбати ідіот
	حمار كلب ابن_الكلب غبي خرا شرموط منيوك كس_امك كسمك
	حرامی حرامزادہ کتا کتیا کمینہ کمینے بہنچود بہن_چود مادرچود چوتیا گانڈو رنڈی بھڑوا لوڑا الو_کا_پٹھا
	चूतिया चुतिया मादरचोद बहनचोद भेनचोद भोसड़ी भोसड़ीके हरामी हरामज़ादा कमीना कुत्ता कुतिया गांडू गांड रंडी लौड़ा लंड
	behenchod bhenchod bhosdike bhosdi
	傻瓜 傻子 煞笔 草泥马 脑残 智障`

// alsoNames are in the lists, but are real names too, or harmless in another language or in a room's title.
const alsoNames = `
	bimbo bonze kimme mufti rosette schiesser lümmel nackt ische fick nutte popel poppen
	concha marica martillo trio heroína infierno asno pinche verga pedo maciza drogas ramera semen orina
	bander baiser gerber gerbe folle bite bitte bordel gueule negro pédale péter pipi zizi tanche trique meuf tapette chatte conne chier suce bourré bourrée
	amador aranha ariano burro cerveja comer cona consolo corno inferno lolita mama pinto saco torneira veado xana bicha queca bosta
	jajko jajco burdel suka
	sike siki sikin sikte amlar göte götte götten yarak
	aand aandu randi lund loda maal chinki gucchi kanjar saala suar pataka mutth chut chod chude chuchi chuche chutan tatte tatti kutta bhangi gasti ghassa hawas kamine hijra
	فرج مبادل جماع بيضان لبوة خول شهوة
	bychara petuh shalava uboy манда муда бугор мент голый хрен фига хохол
	成人 激情 祖宗 老二 刚度 九游 后庭 花柳 性 乳 卵 奶 幹 柒 鳩`

const (
	// shortestListed keeps the lists' "am", "con" and "pau" from holding ordinary words and names.
	shortestListed = 4
	// shortestUnaccented is the length from which a word is rude without its accents too. A shorter one may then be a name.
	shortestUnaccented = 6
	longestRudePhrase  = 5
)

// rudePhrases has each with single spaces between its words, and also without any.
var rudePhrases = sync.OnceValue(func() map[string]bool {
	phrases := map[string]bool{}
	add := func(entry string) {
		words := lettersIn(entry)
		for _, phrase := range []string{strings.Join(words, " "), strings.Join(words, "")} {
			phrases[phrase] = true
			if utf8.RuneCountInString(phrase) >= shortestUnaccented {
				phrases[withoutAccents(phrase)] = true
			}
		}
	}
	exempt := lettersIn(alsoNames)
	for _, entry := range listedWords() {
		key := strings.Join(lettersIn(entry), " ")
		isShort := utf8.RuneCountInString(key) < shortestListed && strings.ContainsFunc(key, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
		if !isShort && !slices.Contains(exempt, key) && !strings.ContainsFunc(entry, unicode.IsDigit) {
			add(entry)
		}
	}
	for entry := range strings.FieldsSeq(moreRudeWords) {
		add(entry)
	}
	return phrases
})

// listedWords has no errors to report, since its files are built in, and a test reads each.
func listedWords() (all []string) {
	files, _ := fs.Glob(naughtyWords, "vendor/naughty-words/*.json")
	for _, name := range files {
		var words []string
		file, _ := naughtyWords.ReadFile(name)
		_ = json.Unmarshal(file, &words)
		all = append(all, words...)
	}
	return all
}

// lettersIn returns the keys of a text's words, with their accents.
func lettersIn(text string) []string {
	return strings.FieldsFunc(Key(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) })
}

// withoutAccents leaves alone the marks of other scripts than Latin, where they are letters.
func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, strings.NewReplacer("ł", "l", "ı", "i").Replace(norm.NFD.String(text)))
}

// rudeAbroad reports whether a name has a whole word or phrase that is rude in a language other than English.
func rudeAbroad(name string) bool {
	words := spelledOut(lettersIn(name))
	for first := range words {
		for end := first + 1; end <= min(len(words), first+longestRudePhrase); end++ {
			if rudePhrases()[strings.Join(words[first:end], " ")] {
				return true
			}
		}
	}
	return false
}
