// Package sessions has the plain types that its packages share: who a device is, what a
// room's log holds, and the limits of a server.
package sessions

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"strings"
)

// A Token is the secret that a browser keeps in its cookie and a program sends
// as its bearer token. One token can hold a seat in any number of rooms. The
// empty token is nobody's.
type Token string

// An ID stands for a Token wherever it is stored, so that a copy of the
// database holds no token.
type ID string

// Teachers is the ID under which a room knows any device that is signed in as one of its
// teachers. No token has it.
const Teachers ID = "teachers"

// NewToken returns a token with at least 128 random bits.
func NewToken() Token { return Token(rand.Text()) }

// signInLength tells the token of a sign-in from others, which then need no looking up.
const signInLength = 52

// NewSignIn returns a token for a teacher's sign-in.
func NewSignIn() Token { return (NewToken() + NewToken())[:signInLength] }

// MaySignIn reports whether NewSignIn can have made the token.
func (t Token) MaySignIn() bool { return len(t) == signInLength }

// ParseToken returns the empty token for text that NewToken cannot have made,
// so that a seat is never guarded by something like "secret".
func ParseToken(text string) Token {
	if len(text) < 26 || len(text) > 64 || strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") != "" {
		return ""
	}
	return Token(text)
}

// ID returns the token's hash, or "" for the empty token.
func (t Token) ID() ID {
	if t == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(t))
	return ID(base64.RawURLEncoding.EncodeToString(sum[:]))
}
