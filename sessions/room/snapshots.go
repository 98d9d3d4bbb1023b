package room

import "guessroom/sessions/view"

//nolint:revive // these are the snapshots of package view
type (
	Player        = view.Player
	Focus         = view.Focus
	View          = view.View
	Pupil         = view.Pupil
	Round         = view.Round
	Team          = view.Team
	Calls         = view.Calls
	Mean          = view.Mean
	Format        = view.Format
	Standings     = view.Standings
	Results       = view.Results
	PupilProgress = view.PupilProgress
	Public        = view.Public
	Door          = view.Door
	State         = view.State
	Standing      = view.Standing
	Progress      = view.Progress
	Played        = view.Played
	Nudge         = view.Nudge
	Kind          = view.Kind
	You           = view.You
	Slip          = view.Slip
	ReviewStep    = view.ReviewStep
	Pasted        = view.Pasted
	Pass          = view.Pass
	Next          = view.Next
	Need          = view.Need
	Mark          = view.Mark
	ListedName    = view.ListedName
	LineUp        = view.LineUp
	Homework      = view.Homework
	Handed        = view.Handed
	ClassList     = view.ClassList
	Attendance    = view.Attendance
	Desk          = view.Desk
	Line          = view.Line
	Ask           = view.Ask
	Effort        = view.Effort
	Timer         = view.Timer
	Chosen        = view.Chosen
	Audience      = view.Audience
	Review        = view.Review
	Replay        = view.Replay
	Game          = view.GameID
)

//nolint:revive // and these are their values
const (
	OwnPace       = view.OwnPace
	Stuck         = view.Stuck
	AtTables      = view.AtTables
	Host          = view.Host
	Away          = view.Away
	WholeClass    = view.WholeClass
	Finished      = view.Finished
	Expected      = view.Expected
	Removed       = view.Removed
	Here          = view.Here
	Person        = view.Person
	Left          = view.Left
	Computer      = view.Computer
	PracticeTitle = view.PracticeTitle
	MostGames     = view.MostGames
	MaxTeams      = view.MaxTeams
	HostName      = view.HostName
	HandedStarted = view.HandedStarted
	HandedMissing = view.HandedMissing
	HandedDone    = view.HandedDone
	AddedSeconds  = view.AddedSeconds
	Absent        = view.Absent
	Attended      = view.Attended
	Program       = view.Program
)
