#include <gmock/gmock.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Property tests repeat. Set RC_PARAMS yourself to search further.
  setenv("RC_PARAMS", "seed=1 max_success=200", 0);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
