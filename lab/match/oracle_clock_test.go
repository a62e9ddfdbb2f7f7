package match_test

import "testing"

func TestOracleS11AClientRecoversWithinASecondOfADrainedQueue(t *testing.T) {
	const squeeze = `
duration = "15s"
link = { rtt = "40ms", down.rate = "100Mbit" }
[[event]]
at = "5s"
for = "3s"
player = "p1"
link.down.rate = "4kbit"
`
	each(t, []string{"naive", "reconciled"}, func(t *testing.T, model string) {
		recovery := play(t, model, squeeze).Events[0].RecoveryMS
		if recovery == nil {
			t.Fatal("it never recovered")
		}
		if *recovery >= 1000 {
			t.Errorf("it recovered in %g ms", *recovery)
		}
	})
}
