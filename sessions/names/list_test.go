package names_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"guessroom/rules"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
	"guessroom/views/locale"
)

var vocabulary = sync.OnceValue(func() names.Vocabulary {
	languages, _ := locale.Load()
	words := names.NewVocabulary()
	for _, l := range languages.All() {
		words.Learn(l)
	}
	return words
})

func read(pasted string, chosen view.ColumnChoice) (view.Pasted, error) {
	return names.ReadList(pasted, chosen, vocabulary())
}

func TestRegistersGiveTheirPupilsAndShowWhatIsLeftOut(t *testing.T) {
	for _, c := range []struct {
		pasted, want string
		leftOut      int
	}{
		{"Sıra\tOkul No\tAdı\tSoyadı\n1\t88\tİREM SU\tYILDIZ\n2\t91\tIŞIL\tAKIN\n3\t97\tEFE\tÇOBAN\nToplam : 3", "İrem Su Yıldız|IŞIL AKIN|Efe Çoban", 2},
		{"الرقم\tالاسم\n1\tعبدالعزيز إبراهيم عبدالرحمن القحطاني\n2\tنور علي", "عبدالعزيز إبراهيم عبدالرحمن القحطاني|نور علي", 1},
		{"班级,学生姓名,性别\n七(1),林小满,女\n七(1),周远,男", "林小满|周远", 1},
		{"Lp.\tNazwisko i imię ucznia\n1\tWrona Hanna\n2\tŻak Olek", "Hanna Wrona|Olek Żak", 1},
		{"№\tПІБ учня\n1\tКоваль Єва Петрівна\n2\tМороз Ян Ілліч", "Коваль Єва Петрівна|Мороз Ян Ілліч", 1},
		{"क्रमांक\tविद्यार्थी का नाम\tपिता का नाम\n1\tआरव शर्मा\tराज शर्मा\n2\tदिया जैन\tअमित जैन", "आरव शर्मा|दिया जैन", 1},
		{"نمبر\tطالب علم کا نام\tوالد کا نام\n1\tعلی رضا\tحسن رضا\n2\tزینب خان\tعمر خان", "علی رضا|زینب خان", 1},
		{"Nome,Sobrenome,Turma\nLia,Souza,7A\nRui,Prado,7A", "Lia Souza|Rui Prado", 1},
		{"Nom;Prénom\nROY;Léa\nLE BRAS;Yann", "Léa Roy|Yann Le Bras", 1},
		{"Élève;Né le\nMARTIN Léa;01/02/2014\nLE BRAS Yann;03/04/2014\nVU Lan;05/06/2014", "Léa Martin|Yann Le Bras|Lan VU", 1},
		{"Nº\tApellidos y nombre\n1\tRuiz Soto, Ana María\n2\tGil Paz, Hugo", "Ana María Ruiz Soto|Hugo Gil Paz", 1},
		{"name\tlongName\tforeName\nBergJon\tBerg\tJonas\nKuhnIda\tKuhn\tIda", "Jonas Berg|Ida Kuhn", 1},
		{"role,givenName,familyName\nteacher,Jo,Hart\nstudent,Mia,Lee\nproctor,Al,Lee\nstudent,Tom,Wu", "Mia Lee|Tom Wu", 3},
		{"Mia Lee\tstudent\nTom Wu\tstudent\nIda Kuhn\tstudent", "Mia Lee|Tom Wu|Ida Kuhn", 0},
		{"Student,SIS ID,Quiz\nPoints Possible,,10\n\"Lee, Mia\",A1001,8\n\"Wu, Tom\",A1002,\n\"Kuhn, Ida\",A1003,9\n\"Student, Test\",,", "Mia Lee|Tom Wu|Ida Kuhn", 3},
		{"Name\tEmail\nMia Lee\tm@s.example\nTom Wu\tt@s.example\nActivities\nName\tEmail\nMia Lee\tm@s.example", "Mia Lee|Tom Wu", 4},
		{"Name,Address,Born\nMia Lee,\"1 High St\nLeeds\",2014\nTom Wu,2 Low St,2014", "Mia Lee|Tom Wu", 1},
		{"Mia Adeyemi - dyslexia\nBen Costa, ADHD\nBen Smith SEN\nTom Wu, needs glasses\nIda Kuhn (EAL)*", "Mia Adeyemi|Ben Costa|Ben Smith|Tom Wu|Ida Kuhn", 0},
		{"Ben Smith SEN", "Ben Smith", 0},
		{"Ben Costa, ADHD", "Ben Costa", 0},
		{"Ben Smith, Jr.", "Ben Smith Jr.", 0},
		{"Ada\nBen\nAluna\nCal", "Ada|Ben|Aluna|Cal", 0},
		{"Ada\nOkafor, Ben\nLee, Cara", "Ada|Ben Okafor|Cara Lee", 0},
		{"Ada Okafor\n\"Ben Costa\nCem Yilmaz\nDan Wu", "Ada Okafor|Ben Costa|Cem Yilmaz|Dan Wu", 0},
		{"To: Ada Okafor <a@s.example>, b@s.example, Cem Wu <c@s.example>", "Ada Okafor|Cem Wu", 1},
		{"Garcia Lopez, Maria Jose\nBen Smith, Jr.\nSam (B)\nSam (K)\nWu, Tom, III", "Maria Jose Garcia Lopez|Ben Smith Jr.|Sam B|Sam K|Tom Wu III", 0},
		{"Ada Okafor\nBen Costa, Dyslexia\nSam Fox, Nut allergy\nMia Adeyemi dyslexia\nCal Wu", "Ada Okafor|Ben Costa|Sam Fox|Mia Adeyemi|Cal Wu", 0},
		{"Garcia Lopez, Maria\nWu, Tom", "Maria Garcia Lopez|Tom Wu", 0},
		{"Name;Vorname\nJansen;Jan\nMüller;Anna", "Jan Jansen|Anna Müller", 1},
		{"Name     Form    Sex\nAda Okafor    7B    Female\nTom Wu    7B    Male", "Ada Okafor|Tom Wu", 1},
		{"1 Ada Okafor 12/03/2012 F\n2 Tom Wu 01/04/2012 M", "Ada Okafor|Tom Wu", 0},
		{"Apellido 1\tApellido 2\tNombre\nRuiz\tSoto\tAna\nGil\tPaz\tHugo", "Ana Ruiz|Hugo Gil", 1},
		{"Mrs Smith (teacher)\nAda\nBen", "Ada|Ben", 1},
		{"Name\tRelationship\nAda\tParent\nBen\tGuardian\nCal\tParent", "Ada|Ben|Cal", 1},
		{"张三 李四 王五", "张三|李四|王五", 0},
		{"DE LA TOUR Marie-Ève\nN'DIAYE Awa", "Marie-Ève De La Tour|Awa N'Diaye", 0},
		{"Sam\nSam", "Sam|Sam", 0},
	} {
		list, err := read(c.pasted, view.ColumnChoice{})
		if got := strings.Join(list.Names, "|"); err != nil || got != c.want || len(list.LeftOut()) != c.leftOut {
			t.Errorf("%q gives %q, %v, and leaves out %q", c.pasted, got, err, list.LeftOut())
		}
	}
}

func TestALineThatIsWrittenUnlikeTheOthersIsAskedAbout(t *testing.T) {
	list, err := read("Ada Okafor\nTom ADHD\nSam 2\nBen Costa\nCal Wu\nPage 1 of 2", view.ColumnChoice{})
	for i, row := range list.Rows {
		if odd := i == 1 || i == 5; err != nil || odd != (row.Doubt == view.Odd) {
			t.Errorf("%+v, %v", row, err)
		}
	}
}

func TestAListAsTeachersPasteItGivesTheCleanOnesNames(t *testing.T) {
	want := []string{"Mia Adeyemi", "Tom O'Neil", "Zoë Laurent"}
	for kind, pasted := range map[string]string{
		"lines":          "Mia Adeyemi\n\n  Tom  O'Neil \nZoë\u00a0Laurent\n",
		"decomposed":     "\ufeffMia Adeyemi\rTom O'Neil\u2028Zoe\u0308 Laurent\u200b",
		"numbers":        "7B Maths\n1. Mia Adeyemi\n2)Tom O'Neil\n3 Zoë Laurent",
		"bullets":        "My lot:\n• Mia Adeyemi\n- Tom O'Neil\n*\tZoë Laurent",
		"tabbed numbers": "1.\tMia Adeyemi\n2.\tTom O'Neil\n3.\tZoë Laurent",
		"title and foot": "Class 7B register\nMia Adeyemi\nTom O'Neil\nZoë Laurent\nTotal: 3",
		"one line":       "Mia Adeyemi, Tom O'Neil,Zoë Laurent,",
		"titled line":    "Year 7\nMia Adeyemi; Tom O'Neil; Zoë Laurent",
		"surname first":  "Adeyemi, Mia\nO'Neil, Tom\nLaurent, Zoë",
		"and numbered":   "Surname, Forename\n1. Adeyemi, Mia\n2. O'Neil, Tom\n3. Laurent, Zoë",
		"quoted":         "STUDENT NAME,Form\r\n\"Adeyemi, Mia\",7B\r\n\"O'Neil, Tom\",7B\r\n\"Laurent, Zoë\",7B\r\n",
		"capitals":       "MIA ADEYEMI\nTOM O'NEIL\nzoë laurent",
		"French":         "ADEYEMI Mia\nTom O'NEIL\nLAURENT Zoë",
		"German":         "sep=;\nName;Vorname;Geburtsdatum\nAdeyemi;Mia;03.02.2014\nO'Neil;Tom;1.1.14\nLaurent;Zoë;",
		"spreadsheet":    "Autumn\t\t\t\n\t\t\t\nNo.\tLegal Surname\tParent name\tLegal Forename\n1\tAdeyemi\tJo Adeyemi\tMia\n2\tO'Neil\tAl O'Neil\tTom\n\t\t\t\n3\tLaurent\tLuc Laurent\tZoë",
		"both":           "first_name,last_name,full name\nMia,Adeyemi,Mia Adeyemi\nTom,O'Neil,Tom O'Neil\nZoë,Laurent,Zoë Laurent",
		"no headings":    "S1041\tMia Adeyemi\tF\tOak\tma@school.example\nS1042\tTom O'Neil\tM\tOak\tto@school.example\nS1043\tZoë Laurent\tF\tOak\t",
		"table":          "| Pupil | Born |\n|---|---|\n| Mia Adeyemi | 3 Feb 2014 |\n| Tom O'Neil | 2014-01-01 |\n| Zoë Laurent | |",
		"To line":        `Mia Adeyemi <ma@school.example>, "O'Neil, Tom" <to@school.example>; Zoë Laurent <zl@school.example>`,
		"Outlook":        "Adeyemi, Mia <ma@school.example>; O'Neil, Tom <to@school.example>; Laurent, Zoë <zl@school.example>",
		"spaced columns": "Students\n\nFirst name, Last name\nMia, Adeyemi\nTom, O'Neil\nZoë, Laurent",
		"remarks":        "Mr Smith's Maths Set\nTeacher:\tMr Smith\nName of pupil\nMia Adeyemi\nTom O'Neil\nZoë Laurent\nTotal\t3",
		"letters":        "7B Maths\na) Mia Adeyemi 07700 900 123\n\"Tom\" O'Neil\nZoë Laurent",
		"a sentence":     "Mia Adeyemi, Tom O'Neil and Zoë Laurent",
		"beside":         "Mia Adeyemi ma@school.example 03/02/2014\nTom O'Neil (to@school.example) 07700 900123\nZoë Laurent - 3 February 2014",
		"with addresses": "Mia Adeyemi, ma@school.example\nTom O'Neil, to@school.example\nZoë Laurent, zl@school.example",
	} {
		if list, err := read(pasted, view.ColumnChoice{}); err != nil || !slices.Equal(list.Names, want) {
			t.Errorf("%s: %q, %v", kind, list.Names, err)
		}
	}
}

func TestAListKeepsNamesThatOnlyLookOdd(t *testing.T) {
	want := []string{"Franz List", "Pupil 1", "Pupil 2", "Christian", "Given", "Child", "Tom Register", "JJ Lister", "Ana de la McCruz", "李", "علی رضا", "Jean-Luc", "Maximiliana Alexandra Wolkenberger", "Aluna", "Nome Sen", "Maria Lista"}
	pasted := strings.Join(want, "\n")
	if list, err := read(pasted, view.ColumnChoice{}); err != nil || !slices.Equal(list.Names, want) {
		t.Errorf("%q, %v", list.Names, err)
	}
}

func TestUnclearColumnsAreAskedAbout(t *testing.T) {
	const pasted = "1\tAdeyemi\tMia\n2\tLaurent\tZoë"
	for _, c := range []struct {
		pasted string
		chosen view.ColumnChoice
		want   string // the names, or the refusal's code
	}{
		{pasted, view.ColumnChoice{}, "unclear_columns"},
		{pasted, view.ColumnChoice{First: 3, Last: 2}, "Mia Adeyemi,Zoë Laurent"},
		{pasted, view.ColumnChoice{Every: true}, "Adeyemi,Mia,Laurent,Zoë"},
		{pasted, view.ColumnChoice{First: 1}, "bad_columns"},
		{pasted, view.ColumnChoice{First: 2, Last: 2}, "bad_columns"},
		{"Mia Adeyemi, Tom O'Neil\nZoë Laurent, Li Wei", view.ColumnChoice{}, "unclear_columns"},
		{"ma@school.example\nto@school.example", view.ColumnChoice{}, "no_names"},
		{"Name\n", view.ColumnChoice{}, "no_names"},
		{strings.Repeat("Ada\n", 2001), view.ColumnChoice{}, "bad_list"},
		{"", view.ColumnChoice{}, "no_names"},
	} {
		list, err := read(c.pasted, c.chosen)
		got := strings.Join(list.Names, ",")
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
			got = refusal.Code
		}
		if got != c.want {
			t.Errorf("%q with %v gives %q", c.pasted, c.chosen, got)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("Name,Email\n\"Adeyemi, Mia\",ma@school.example\n1. Tom <to@x", 1, 0)
	f.Fuzz(func(t *testing.T, pasted string, first, last int) {
		list, _ := read(pasted, view.ColumnChoice{First: first, Last: last})
		for _, name := range list.Names {
			if clean, err := names.CleanWhole(name); err != nil || clean != name || strings.Contains(name, "@") {
				t.Errorf("%q is no name: %v", name, err)
			}
		}
	})
}
