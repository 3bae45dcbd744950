// The least that a Back to the Code bot can do. It paces, so that the game runs its full length.

#include <unistd.h>

#include <array>

int main() {
  std::array<char, 4096> input{};
  bool left = false;
  for (ssize_t count = 0; (count = read(STDIN_FILENO, input.data(), input.size())) > 0;) {
    const bool is_greeting = count == 2;
    left = !left;
    if (!is_greeting && write(STDOUT_FILENO, left ? "00 0\n" : "34 0\n", 5) < 0) return 1;
  }
}
