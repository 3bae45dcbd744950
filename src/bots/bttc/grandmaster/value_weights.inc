// Written by `landgrab_training value`. One row each for 2, 3 and 4 players.
{{0.088F, 0.293F, -0.263F, 0.379F}, 0.705F, 0.0544F},
{{0.182F, 0.368F, -0.240F, 0.528F}, 0.552F, 0.0353F},
{{0.256F, 0.270F, -0.145F, 0.538F}, 0.304F, 0.0372F},
