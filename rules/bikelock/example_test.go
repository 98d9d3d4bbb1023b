package bikelock_test

import (
	"fmt"

	"guessroom/rules/bikelock"
)

func ExampleLock() {
	lock := bikelock.New(42)
	fmt.Println("from the factory:", lock.Wheels(), lock.Locked(), lock.Unlock())
	lock.Spin(42)
	fmt.Println("spun to 42:", lock.Locked())
	fmt.Println("pulled:", lock.Unlock(), lock.Locked())
	lock.Spin(-123456)
	fmt.Println("spun away:", lock.Unlock(), lock.Locked())
	lock.Lock()
	fmt.Println("snapped shut:", lock.Locked())
	// Output:
	// from the factory: 9999 true false
	// spun to 42: true
	// pulled: true false
	// spun away: false false
	// snapped shut: true
}

func ExampleNewOpen() {
	lock := bikelock.NewOpen(9999)
	fmt.Println(lock.Locked())
	lock.Lock()
	fmt.Println(lock.Locked(), lock.Unlock())
	// Output:
	// false
	// true true
}
