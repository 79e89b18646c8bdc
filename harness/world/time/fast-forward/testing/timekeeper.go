// A small autoscaler for the tests of fast-forward. It logs what its clock tells it, and raises the pool "workers" to
// four when it sees a pending pod.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

var (
	hang    = flag.Bool("hang", false, "raise the pool at once, and then sleep for ever")
	become  = flag.String("become", "", "after a minute, go on as another process: exec, child, session or daemon")
	count   = flag.Duration("count", 0, "measure a wait by counting 600 sleeps of this length")
	started = time.Now()
	server  = serverAddress()
	client  = http.Client{Timeout: 30 * time.Second}
)

func serverAddress() string {
	var config struct {
		Clusters []struct{ Cluster struct{ Server string } }
	}
	text, _ := os.ReadFile(os.Getenv("KUBECONFIG"))
	if err := json.Unmarshal(text, &config); err != nil {
		panic(err)
	}
	return config.Clusters[0].Cluster.Server
}

func say(what string) {
	fmt.Printf("%s elapsed=%d wall=%d\n", what, time.Since(started).Milliseconds(), time.Now().UnixMilli())
}

func send(method, path, body string) string {
	request, _ := http.NewRequest(method, server+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/merge-patch+json")
	reply, err := client.Do(request)
	if err != nil {
		say("timeout")
		return ""
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	return string(text)
}

func raise() {
	namespace := os.Getenv("SCALESAFE_NAMESPACE")
	send("PATCH", "/apis/cluster.x-k8s.io/v1beta1/namespaces/"+namespace+"/machinedeployments/workers", `{"spec":{"replicas":4}}`)
}

func becomeAnother() {
	send("GET", "/api/v1/nodes", "")
	time.Sleep(time.Minute)
	if *become == "exec" {
		panic(syscall.Exec(os.Args[0], os.Args[:1], os.Environ()))
	}
	child := exec.Command(os.Args[0])
	if *become == "daemon" {
		// The shell ends at once, and leaves its child with no parent and no session in common with this process.
		child = exec.Command("sh", "-c", `"$0" & echo "child pid=$!"`, os.Args[0])
	}
	child.Stdout = os.Stdout
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: *become != "child"}
	if err := child.Start(); err != nil {
		panic(err)
	}
	if *become == "daemon" {
		child.Wait()
	} else {
		fmt.Printf("child pid=%d\n", child.Process.Pid)
	}
	time.Sleep(1000 * time.Hour)
}

func main() {
	flag.Parse()
	if *become != "" {
		becomeAnother()
	}
	send("GET", "/api/v1/nodes", "")
	say("start")
	if *hang {
		raise()
		time.Sleep(1000 * time.Hour)
	}
	if *count > 0 {
		for i := 0; i < 600; i++ {
			time.Sleep(*count)
		}
		say("counted")
	}
	time.AfterFunc(10*time.Minute, func() { say("timer") })
	for range time.Tick(time.Minute) {
		say("tick")
		if strings.Contains(send("GET", "/api/v1/pods", ""), "Unschedulable") {
			raise()
		}
	}
}
