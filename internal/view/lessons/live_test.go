package lessons_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/view/lessons"
	"github.com/netlab/netlab/internal/view/web"
)

func TestTheLiveLabTakesEachLessonsSettings(t *testing.T) {
	scenario, err := scenario.Load("")
	if err != nil {
		t.Fatal(err)
	}
	lab, err := web.New(scenario)
	if err != nil {
		t.Fatal(err)
	}
	for _, address := range lessons.LiveAddresses() {
		// The download checks its settings as a lab does.
		answer := httptest.NewRecorder()
		lab.ServeHTTP(answer, httptest.NewRequest("GET", "http://localhost/scenario.toml?"+strings.TrimPrefix(address, "/#"), nil))
		if answer.Code != http.StatusOK {
			t.Errorf("%s: %s", address, answer.Body)
		}
	}
}
