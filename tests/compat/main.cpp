// That this compiles and links is the test: see tests/cli/test_install.py.

#include "compat/use_api.hpp"

#include "data/api-0.1.0.inc"

int main() {}
