#include "core/base/arena.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "tests/support/dice.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

using Block = std::basic_string<char, std::char_traits<char>, arena::Allocator<char>>;

constexpr std::size_t mebibyte = 1U << 20U;

void on_a_thread(const auto& work) { std::thread(work).join(); }

std::vector<Block> blocks_of(std::size_t bytes, std::size_t in_all) {
  return std::vector(in_all / bytes, Block(bytes, 0));
}

TEST(Arena, BlocksOfEverySizeAreAlignedAndApart) {
  std::vector<Block> blocks;
  for (std::size_t bytes = 16; bytes < 5 * mebibyte; bytes += 1 + (bytes / 9)) {
    for (int copy = 0; copy < 3; ++copy) blocks.emplace_back(bytes, static_cast<char>(blocks.size()));
    blocks[blocks.size() - 2] = Block(bytes, static_cast<char>(blocks.size() - 2));  // which frees one
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(blocks[i].data()) % arena::alignment, 0U);
    EXPECT_TRUE(blocks[i] == Block(blocks[i].size(), static_cast<char>(i))) << blocks[i].size();
  }
}

TEST(Arena, WhatOneThreadMakesAndAnotherFreesIsUsedAgain) {
  const std::size_t before = arena::mapped_bytes();
  for (int round = 0; round < 40; ++round) {
    std::vector<Block> blocks;
    on_a_thread([&] { blocks = blocks_of(1000, 8 * mebibyte); });
  }
  EXPECT_LE(arena::mapped_bytes(), before + (40 * mebibyte));
}

TEST(Arena, BlocksOfOneSizeMakeRoomForThoseOfAnother) {
  on_a_thread([] {
    const std::size_t before = arena::mapped_bytes();
    for (std::size_t bytes = 100; bytes < mebibyte; bytes += bytes / 3) blocks_of(bytes, 16 * mebibyte);
    for (std::size_t bytes = mebibyte; bytes > 100; bytes -= bytes / 3) blocks_of(bytes, 16 * mebibyte);
    EXPECT_LE(arena::mapped_bytes(), before + (40 * mebibyte));
  });
}

TEST(Arena, ABlockBetweenTwoInUseIsUsedAgain) {
  on_a_thread([] {
    for (const std::size_t bytes : {600, 4000, 8191, 9000, 15'000, 70'000}) {
      std::vector<Block> blocks = blocks_of(bytes, 64 * mebibyte);
      const std::size_t before = arena::mapped_bytes();
      for (std::size_t i = 0; i < blocks.size(); i += 2) Block().swap(blocks[i]);
      const std::vector<Block> others = blocks_of(bytes, 32 * mebibyte);
      EXPECT_LE(arena::mapped_bytes(), before + (8 * mebibyte)) << bytes;
    }
  });
}

TEST(Arena, ASlabBetweenTwoInUseIsUsedAgain) {
  on_a_thread([] {
    constexpr std::size_t slab_bytes = 8192;
    std::vector<Block> blocks = blocks_of(255, 64 * mebibyte);
    const std::size_t before = arena::mapped_bytes();
    for (Block& block : blocks) {
      if (reinterpret_cast<std::uintptr_t>(block.data()) / slab_bytes % 2 == 0) Block().swap(block);
    }
    const std::vector<Block> others = blocks_of(511, 30 * mebibyte);
    EXPECT_LE(arena::mapped_bytes(), before + (8 * mebibyte));
  });
}

TEST(Arena, BlocksThatAreFreedInAnyOrderLeaveTheOthersAlone) {
  Dice dice;
  std::vector<Block> blocks(20'000);
  const auto is_intact = [](const Block& block) {
    return block == Block(block.size(), static_cast<char>(block.size()));
  };
  for (int lease = 0; lease < 6; ++lease) {
    on_a_thread([&] {
      const std::vector<Block> idle_afterwards = blocks_of(300, 48 * mebibyte);
      for (std::size_t round = 0; round < blocks.size(); ++round) {
        const std::size_t bytes = dice.one_in(3) ? 0
                                                 : dice.below(dice.one_in(50)  ? 100'000
                                                              : dice.one_in(5) ? 17'000
                                                                               : 700);
        Block(bytes, static_cast<char>(bytes)).swap(blocks[dice.below(blocks.size())]);
      }
    });
    ASSERT_TRUE(std::ranges::all_of(blocks, is_intact));
  }
}

TEST(Arena, ABlockThatGrowsKeepsWhatItHoldsAndLittleElse) {
  on_a_thread([] {
    const std::size_t before = arena::mapped_bytes();
    for (std::size_t round = 1; round < 6; ++round) {
      Block growing(round * 1000, 'a');
      while (growing.size() < 12 * mebibyte) growing += growing;
      const std::vector<Block> small = blocks_of(100, 10 * mebibyte);
      EXPECT_EQ(growing.find_first_not_of('a'), Block::npos);
      EXPECT_TRUE(std::ranges::all_of(small, [](const Block& block) { return block == Block(100, 0); }));
    }
    EXPECT_LE(arena::mapped_bytes(), before + (80 * mebibyte));
  });
}

TEST(Arena, ALargeCallGivesItsMemoryBackButNotWhatItLeaves) {
  const std::size_t before = arena::mapped_bytes();
  Block left;
  on_a_thread([&] {
    const std::vector<Block> small = blocks_of(4000, 100 * mebibyte);
    left = Block(100, 7);
    const std::vector<Block> large = blocks_of(3 * mebibyte, 30 * mebibyte);
  });
  EXPECT_LE(arena::mapped_bytes(), before + (8 * mebibyte));
  on_a_thread([] { blocks_of(100, mebibyte); });
  EXPECT_TRUE(left == Block(100, 7));
}

TEST(Arena, ASmallBlockOverTheLimitFailsTheNextStep) {
  const Budget budget({.memory_bytes = mebibyte});
  {
    const std::vector<Block> fits = blocks_of(1000, mebibyte);
    spend_steps();
    const std::vector<Block> more = blocks_of(1000, mebibyte / 2);
    EXPECT_TRUE(contains(error_of([] { spend_steps(); }).message(), "`memory_bytes` is 1048576"));
  }
  EXPECT_NO_THROW(spend_steps());
}

TEST(Arena, ALargeBlockOverTheLimitIsNeverTaken) {
  const Budget budget({.memory_bytes = 8 * mebibyte});
  const Block held(5 * mebibyte, 0);
  EXPECT_EQ(held.size(), 5 * mebibyte);
  const Budget inner(Budget::limits_left());
  EXPECT_EQ(error_of([] { return Block(4 * mebibyte, 0); }).code(), ErrorCode::limit);
  const Budget fresh({.memory_bytes = 8 * mebibyte});
  EXPECT_NO_THROW(Block(4 * mebibyte, 0));
}

#ifndef CHARTPLAN_ADDRESS_SANITIZED
TEST(Arena, FreeBlocksThatFitNothingCountToo) {
  on_a_thread([] {
    const Budget budget({.memory_bytes = 16 * mebibyte});
    const Error error = error_of([] {
      std::vector<Block> one_of_each_slab;
      for (std::size_t bytes = 100; bytes < 500; bytes += 40) {
        std::vector<Block> blocks = blocks_of(bytes, 8 * mebibyte);
        for (std::size_t i = 0; i < blocks.size(); i += 7000 / bytes) one_of_each_slab.push_back(std::move(blocks[i]));
        spend_steps();
      }
    });
    EXPECT_TRUE(contains(error.message(), "`memory_bytes`"));
  });
}
#endif

}  // namespace
}  // namespace chartplan::testing
