//go:build unix

package testserver

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"paydirt.dev/paydirt/miner/source"
)

// nobody runs the server where the test is root, which PostgreSQL refuses.
const nobody = 65534

// Postgres is a PostgreSQL server that offers TLS and takes a password from any address.
type Postgres struct {
	// Secret holds ca.crt and the uri of a superuser.
	Secret source.Secret
	home   home
}

// A home is the folder and the user of a server that refuses to run as root.
type home struct {
	dir  string
	user *syscall.Credential
}

func newHome(t testing.TB) home {
	dir, err := os.MkdirTemp("", "postgres") //nolint:usetesting // Another user cannot enter t.TempDir.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	h := home{dir: dir}
	if os.Geteuid() == 0 {
		h.user = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	h.own(t, dir)
	return h
}

func (h home) own(t testing.TB, path string) string {
	if h.user != nil {
		must(t, os.Chown(path, nobody, nobody))
	}
	return path
}

func (h home) file(t testing.TB, name string, content []byte) string {
	path := filepath.Join(h.dir, name)
	must(t, os.WriteFile(path, content, 0o600))
	return h.own(t, path)
}

func (h home) command(path string, args ...string) *exec.Cmd {
	c := exec.Command(path, args...)
	c.Dir, c.SysProcAttr = h.dir, &syscall.SysProcAttr{Credential: h.user}
	return c
}

// StartPostgres runs initdb and postgres from PATH, listening at ip.
func StartPostgres(t testing.TB, ip string) *Postgres {
	t.Helper()
	h := newHome(t)
	certificate, key := Certificate(t, ip)
	password, port := rand.Text(), freePorts(t, ip, 1)[0]
	file := func(name string, content []byte) string { return h.file(t, name, content) }
	command := func(name string, args ...string) *exec.Cmd {
		return h.command(program(t, name, "postgresql"), append(args, "-D", "data")...)
	}

	initdb := command("initdb", "--username=analyst", "--pwfile="+file("password", []byte(password)),
		"--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync")
	if log, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, log)
	}
	p := &Postgres{home: h, Secret: source.Secret{
		source.KeyURI: "postgres://analyst:" + password + "@" + net.JoinHostPort(ip, port) + "/postgres",
		source.KeyCA:  string(certificate),
	}}
	server := command("postgres", "-h", ip, "-p", port, "--unix_socket_directories=", "--fsync=off", "--timezone=UTC",
		"--ssl=on", "--ssl_cert_file="+file("tls.crt", certificate), "--ssl_key_file="+file("tls.key", key),
		"--hba_file="+file("hba.conf", []byte("host all all all scram-sha-256\n")))
	serve(t, server, syscall.SIGQUIT, func() error { return p.exec(t.Context(), "select") })
	return p
}

// StartPooler runs pgbouncer from PATH in front of the server, for so many clients at a time. It
// returns the uri that leads through it.
func (p *Postgres) StartPooler(t testing.TB, clients int) string {
	t.Helper()
	uri, err := url.Parse(p.Secret[source.KeyURI])
	must(t, err)
	password, _ := uri.User.Password()
	ip, port := uri.Hostname(), freePorts(t, uri.Hostname(), 1)[0]
	users := p.home.file(t, "users.txt", fmt.Appendf(nil, "%q %q\n", uri.User.Username(), password))
	settings := p.home.file(t, "pgbouncer.ini", fmt.Appendf(nil, `[databases]
postgres = host=%s port=%s
[pgbouncer]
listen_addr = %[1]s
listen_port = %[3]s
unix_socket_dir =
auth_type = scram-sha-256
auth_file = %s
pool_mode = transaction
max_client_conn = %d
`, ip, uri.Port(), port, users, clients))
	uri.Host = net.JoinHostPort(ip, port)
	pooler := &Postgres{Secret: source.Secret{source.KeyURI: uri.String()}}
	serve(t, p.home.command(program(t, "pgbouncer", "pgbouncer"), settings), os.Kill, func() error { return pooler.exec(t.Context(), "select") })
	return uri.String()
}

// Exec runs any number of statements.
func (p *Postgres) Exec(t testing.TB, sql string) {
	t.Helper()
	must(t, p.exec(t.Context(), sql))
}

func (p *Postgres) exec(ctx context.Context, sql string) error {
	conn, err := pgconn.Connect(ctx, p.Secret[source.KeyURI])
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Exec(ctx, sql).Close()
}
