# For .gitlab-ci.yml. Start a pipeline with RECORD=1 to make or renew the baseline.
# The sandbox needs a runner with `privileged = true` under [runners.docker].
# Replace the two marked lines with your own, and name the application in guidart.toml.
stages: [build, test, report]

variables:
  BASELINE: $CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/guidart/latest/baseline.db

default:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y ca-certificates curl
    - apt-get install -y ./tools/guidart_*.deb # Yours: where the package comes from.

# Built once, since `merge` refuses shards of different builds.
build:
  stage: build
  script:
    - ./build.sh # Yours.
  artifacts:
    paths: [build]

record:
  stage: test
  rules:
    - if: $RECORD
  script:
    - guidart record --budget 30m
    - 'curl --fail --header "JOB-TOKEN: $CI_JOB_TOKEN" --upload-file .guidart/baseline.db "$BASELINE"'

# guidart takes its shard from CI_NODE_INDEX and CI_NODE_TOTAL.
run:
  stage: test
  rules:
    - if: $RECORD == null
  parallel: 4
  script:
    - 'curl --fail --header "JOB-TOKEN: $CI_JOB_TOKEN" --create-dirs --output "shards/$CI_NODE_INDEX/baseline.db" "$BASELINE"'
    # Status 1 means findings, which the next job reports.
    - guidart run --dir "shards/$CI_NODE_INDEX" || [ $? = 1 ]
  artifacts:
    paths: [shards]

merge:
  stage: report
  rules:
    - if: $RECORD == null
  script:
    - guidart merge shards/*
  artifacts:
    when: always
    paths: [.guidart]
    reports:
      junit: .guidart/report/junit.xml
