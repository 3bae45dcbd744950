# Each Python that is added here makes one more package.
python: ["3.13"]
c_stdlib:
  - if: linux
    then: sysroot
    else: macosx_deployment_target
c_stdlib_version:
  - if: linux
    then: "2.28"
    else: "14.0"
