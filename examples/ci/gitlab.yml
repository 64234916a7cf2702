# A job for .gitlab-ci.yml. It has not been run on GitLab.
# Replace URL with tilejudge's Git URL, and COMMIT with a full hash. That commit is built once, and then cached.
cases:
  image: rust:1.95-bookworm
  variables:
    TILEJUDGE_COMMIT: COMMIT
  cache:
    key: tilejudge-$TILEJUDGE_COMMIT
    paths: [.tilejudge]
    when: always
  script:
    - export PATH="$PWD/.tilejudge/bin:$PATH"
    - command -v tilejudge || cargo install --locked --root .tilejudge --git URL --rev "$TILEJUDGE_COMMIT" tilejudge
    - tilejudge check --strict
    - tilejudge grade --submissions solutions --format junit,html
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml
