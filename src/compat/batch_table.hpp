#pragma once

#include "learn/batch_of.hpp"

namespace landgrab {

// The release had a second Table, in show/table.hpp. In a namespace of its own, this one can be
// included beside it.
namespace released_batch {
template <Game G>
using Table = BatchSlot<G>;
}  // namespace released_batch
using namespace released_batch;

}  // namespace landgrab
