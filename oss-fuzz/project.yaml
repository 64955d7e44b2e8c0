# Whoever submits the project fills in homepage, main_repo and primary_contact.
homepage: ""
main_repo: ""
primary_contact: ""
language: c++
base_os_version: ubuntu-24-04
sanitizers:
  - address
fuzzing_engines:
  - libfuzzer
