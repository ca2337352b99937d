name: image
on: [push, pull_request]
permissions:
  contents: read
jobs:
  build-and-call:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: docker build --tag gramjudge .
      - run: docker run --detach --read-only --name gramjudge --publish 8000:8000 gramjudge
      - name: Wait for the health check
        run: timeout 120 sh -c 'until docker inspect --format "{{.State.Health.Status}}" gramjudge | grep -qx healthy; do sleep 2; done'
      - name: Judge a sentence
        run: |
          curl --fail-with-body --json '{"text": "She go to school every day."}' http://127.0.0.1:8000/judge > response.json
          jq --exit-status '.sentences[0].corrected == "She goes to school every day."' response.json
      - name: Check that it is not root
        run: test "$(docker exec gramjudge id -u)" != 0
      - if: failure()
        run: docker logs gramjudge
