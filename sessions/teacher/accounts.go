// Package teacher has teachers' accounts: usernames, passphrases, sign-ins, who teaches which room, and what they prepare.
package teacher

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/store"
)

// These say how long a sign-in lasts at most, and a link to set a new passphrase.
const (
	OnOwnDevice    = 365 * 24 * time.Hour
	onSharedDevice = 12 * time.Hour
	ResetTime      = 24 * time.Hour
)

// A Teacher is one account.
type Teacher = store.Teacher

// Accounts are all of a server's, and are safe for concurrent use. A method that hashes a passphrase takes a name for its
// caller, such as an address. Callers take turns.
type Accounts struct {
	store   *store.Store
	most    int
	hashing *analysis.Pool
}

// New returns the accounts in a store, which takes at most so many. Its caller must close them.
func New(s *store.Store, most int) *Accounts {
	return &Accounts{store: s, most: most, hashing: analysis.NewRestingPool()}
}

// Close stops any hashing.
func (a *Accounts) Close() { a.hashing.Close() }

// Username returns a username as it is stored, however its case was typed.
func Username(typed string) string { return strings.ToLower(tidy(typed)) }

const longestUsername = 40

var wellFormed = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._-]+$`)

// Create makes an account.
func (a *Accounts) Create(ctx context.Context, caller, username, passphrase string) (Teacher, error) {
	username = Username(username)
	if utf8.RuneCountInString(username) > longestUsername || !wellFormed.MatchString(username) {
		return Teacher{}, rules.BadInput.Refuse("bad_username", "A username has 2 to 40 letters or digits, and can have dots and dashes after the first. It has no spaces, and is not an email address.")
	}
	if count, err := a.store.CountTeachers(ctx); err != nil {
		return Teacher{}, err
	} else if count >= a.most {
		return Teacher{}, rules.TooMany.Refuse("no_accounts", "This server takes no more accounts. Ask whoever runs it.")
	}
	hashed, err := a.hashNew(ctx, caller, passphrase)
	if err != nil {
		return Teacher{}, err
	}
	t, err := a.store.AddTeacher(username, hashed)
	if errors.Is(err, store.ErrUsernameTaken) {
		err = rules.NotNow.Refuse("username_taken", "That username is taken. Choose another, or sign in if it is yours.")
	}
	return t, err
}

// Check reports whether a passphrase is that of a username. One that nobody has is only wrong.
func (a *Accounts) Check(ctx context.Context, caller, username, passphrase string) (t Teacher, right bool, err error) {
	t, err = a.store.TeacherNamed(ctx, Username(username))
	if err != nil && !errors.Is(err, store.ErrNoTeacher) {
		return t, false, err
	}
	right, err = a.matches(ctx, caller, passphrase, t.Passphrase)
	return t, right, err
}

// SignIn returns a new token that stands for a teacher. The browser may be empty.
func (a *Accounts) SignIn(t Teacher, browser sessions.ID, ownDevice bool) (sessions.Token, error) {
	token, lasts := sessions.NewSignIn(), onSharedDevice
	if ownDevice {
		lasts = OnOwnDevice
	}
	return token, a.store.AddSignIn(t, store.SignIn{Token: token.ID(), Browser: browser, Until: time.Now().Add(lasts)})
}

// SignedIn returns the teacher for whom a token stands, or nil.
func (a *Accounts) SignedIn(ctx context.Context, token sessions.Token) (*Teacher, error) {
	if !token.MaySignIn() {
		return nil, nil //nolint:nilnil // most callers are no teacher
	}
	return a.Holding(ctx, token.ID())
}

// Holding is SignedIn for a token's hash, which may be empty.
func (a *Accounts) Holding(ctx context.Context, signIn sessions.ID) (*Teacher, error) {
	t, err := a.store.SignedIn(ctx, signIn)
	if errors.Is(err, store.ErrNoTeacher) {
		return nil, nil //nolint:nilnil // the sign-in has ended
	}
	return &t, err
}

// SetPassphrase gives a teacher a new one, and ends all their sign-ins but one, which may be empty.
func (a *Accounts) SetPassphrase(ctx context.Context, caller string, t *Teacher, passphrase string, spared sessions.Token) error {
	hashed, err := a.hashNew(ctx, caller, passphrase)
	if err != nil {
		return err
	}
	t.Passphrase = hashed
	return a.store.SetPassphrase(*t, spared.ID())
}

// NewReset returns a code with which a teacher can set a new passphrase once, within the ResetTime.
func NewReset(s *store.Store, t Teacher) (sessions.Token, error) {
	code := sessions.NewToken()
	return code, s.SetReset(t, code.ID(), time.Now().Add(ResetTime))
}

// OfReset returns the teacher whose code that is.
func (a *Accounts) OfReset(ctx context.Context, code string) (Teacher, error) {
	t, err := a.store.TeacherOfReset(ctx, sessions.ParseToken(code).ID())
	if errors.Is(err, store.ErrNoTeacher) {
		err = rules.Missing.Refuse("no_reset", "That link has been used, or is too old. Ask whoever runs the server for a new one.")
	}
	return t, err
}

// Delete takes an account away, with the rooms that have no other teacher.
func (a *Accounts) Delete(ctx context.Context, t Teacher) error {
	rooms, err := a.store.TaughtOnlyBy(ctx, t)
	if err != nil {
		return err
	}
	for _, r := range rooms {
		if err := a.store.Delete(r.ID); err != nil {
			return err
		}
	}
	return a.store.DeleteTeacher(t)
}

// SignOut ends a sign-in.
func (a *Accounts) SignOut(token sessions.Token) error { return a.store.EndSignIn(token.ID()) }

// HasSignedIn reports whether a browser has signed in under a username, with its present passphrase.
func (a *Accounts) HasSignedIn(ctx context.Context, browser sessions.ID, username string) (bool, error) {
	return a.store.HasSignedIn(ctx, browser, Username(username))
}
