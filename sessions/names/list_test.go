package names

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"guessroom/rules"
)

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
		if list, err := ReadList(pasted, Choice{}); err != nil || !slices.Equal(list.Names, want) {
			t.Errorf("%s: %q, %v", kind, list.Names, err)
		}
	}
}

func TestAListKeepsNamesThatOnlyLookOdd(t *testing.T) {
	want := []string{"Franz List", "Pupil 1", "Pupil 2", "Christian", "Given", "Child", "Tom Register", "JJ Lister", "Ana de la McCruz", "李", "علی رضا", "Jean-Luc", "Maximiliana Alexandra W.", "Maria Lista"}
	pasted := strings.Replace(strings.Join(want, "\n"), "W.", "Wolkenberger", 1)
	if list, err := ReadList(pasted, Choice{}); err != nil || !slices.Equal(list.Names, want) {
		t.Errorf("%q, %v", list.Names, err)
	}
}

func TestUnclearColumnsAreAskedAbout(t *testing.T) {
	const pasted = "1\tAdeyemi\tMia\n2\tLaurent\tZoë"
	for _, c := range []struct {
		pasted string
		chosen Choice
		want   string // the names, or the refusal's code
	}{
		{pasted, Choice{}, "unclear_columns"},
		{pasted, Choice{First: 3, Last: 2}, "Mia Adeyemi,Zoë Laurent"},
		{pasted, Choice{Every: true}, "Adeyemi,Mia,Laurent,Zoë"},
		{pasted, Choice{First: 1}, "bad_columns"},
		{pasted, Choice{First: 2, Last: 2}, "bad_columns"},
		{"Mia Adeyemi, Tom O'Neil\nZoë Laurent, Li Wei", Choice{}, "unclear_columns"},
		{"ma@school.example\nto@school.example", Choice{}, "no_names"},
		{"Name\n", Choice{}, "no_names"},
		{"", Choice{}, "no_names"},
	} {
		list, err := ReadList(c.pasted, c.chosen)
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
		list, _ := ReadList(pasted, Choice{First: first, Last: last})
		for _, name := range list.Names {
			if clean, err := Clean(name); err != nil || clean != name || strings.Contains(name, "@") {
				t.Errorf("%q is no name: %v", name, err)
			}
		}
	})
}
