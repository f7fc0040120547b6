package locate

import (
	"slices"
	"testing"
)

// The addresses here are only values. No test dials them.
func TestWhoGetsTheHTTPCredentials(t *testing.T) {
	t.Setenv("PAYDIRT_HTTP_TOKEN", "token")
	for _, c := range []struct{ addresses, want []string }{
		{
			[]string{"https://a.test/1", "https://b.test/1", "https://A.test/2", "https://a.test:8443/3", "http://a.test/4"},
			[]string{"https://a.test/1", "https://A.test/2"},
		},
		{[]string{"http://a.test/1", "https://b.test/1"}, nil},
		{[]string{"http://localhost:8080/1", "http://localhost:8081/1"}, []string{"http://localhost:8080/1"}},
		{[]string{"http://[::1]/1"}, []string{"http://[::1]/1"}},
	} {
		l := New(nil)
		got := slices.DeleteFunc(slices.Clone(c.addresses), func(address string) bool { return len(l.httpSecret(address)) == 0 })
		if !slices.Equal(got, c.want) {
			t.Errorf("of %q, %q get them; want %q", c.addresses, got, c.want)
		}
	}
}
