#include "sylver/tablebase/store/cube_store.hpp"

#include <tuple>

#include "sylver/platform/system.hpp"

namespace sylver {
namespace {

constexpr const char* kNoDisk =
    "the cubes need more scratch than was estimated; raise `disk` or `memory`";

/// A slab takes whole cache lines of the heap, so that vectors are aligned.
std::size_t in_lines(std::size_t words) {
  return (words + kLineWords - 1) / kLineWords * kLineWords;
}

/// Returns the frames that hold the given words.
std::span<const Frame> frames_of(const Slab& slab, Word word, std::size_t words) {
  const auto first = std::ranges::lower_bound(slab.frames, word, {}, &Frame::word);
  assert(first != slab.frames.end() && first->word == word);
  return {&*first, (words + kFrameWords - 1) / kFrameWords};
}

}  // namespace

std::vector<const Slab*> CubeStore::open(std::vector<Slab> slabs) {
  std::vector<const Slab*> opened;
  for (Slab& planned : slabs) {
    const std::uint32_t id = planned.id = new_id();
    Slab& slab = slabs_[id] = std::move(planned);
    make_plain(slab);
    opened.push_back(&slab);
  }
  statistics_.peak_memory = std::max(statistics_.peak_memory, memory_in_use());
  return opened;
}

std::uint32_t CubeStore::new_id() {
  auto id = static_cast<std::uint32_t>(plain_.size());
  while (id % plan_.ranks != rank_) ++id;
  if (CubeRef{id, 0}.slab != id) throw SystemFailure("the table has too many slabs");
  plain_.resize(id + 1);
  return id;
}

CubeRef CubeStore::refer_to(Word* words) {
  const std::uint32_t id = new_id();
  plain_[id] = words;
  return {id, 0};
}

void CubeStore::make_plain(Slab& slab) {
  // Small cubes are never packed or spilled, so they would fragment the heap of a table that
  // spills.
  const bool suits_heap = slab.bulk != Bulk::kSmall || !spills_;
  const std::size_t bytes = slab.words * sizeof(Word);
  Pages used;
  while (true) {
    if (const auto start = suits_heap ? holes_.take_first(in_lines(slab.words)) : std::nullopt)
      slab.plain = heap_.span().subspan(*start, slab.words);
    if (!slab.plain.empty()) break;
    if (used == nullptr) used = spare_.take(bytes);
    keep_first_pages(used, bytes);
    if (has_room(bytes)) break;
    evict_one(suits_heap);
    make_room();
  }
  if (slab.plain.empty()) {
    slab.own_pages = PagedArray<Word>(slab.words, std::move(used));
    slab.plain = slab.own_pages.span();
  }
  plain_[slab.id] = slab.plain.data();
  make_room();
}

void CubeStore::drop_plain(Slab& slab) {
  if (!slab.plain.empty() && slab.own_pages.size() == 0)
    holes_.give_back(slab.plain.data() - heap_.data(), in_lines(slab.words));
  spare_.give(slab.own_pages.release());
  slab.plain = {};
  plain_[slab.id] = nullptr;
}

void CubeStore::commit(Cursor now) {
  first_open_ = plain_.size();
  is_trimmed_ = false;
  for (auto& [id, slab] : slabs_) {
    if (now < slab.last_use) continue;
    drop_plain(slab);
    drop_packed(slab);
    if (slab.in_checkpoint) {
      dead_.push_back(static_cast<const SlabRecord&>(slab));
    } else if (slab.file_bytes != 0) {
      remove_file(slab);
    }
  }
  std::erase_if(slabs_, [&](const auto& entry) { return entry.second.last_use <= now; });
}

Pages CubeStore::release_heap() {
  Pages pages = heap_.release();
  keep_first_pages(pages, heap_in_use());
  return pages;
}

void CubeStore::set_aside(std::uint64_t bytes) {
  aside_ = bytes;
  make_room();
}

void CubeStore::abandon() {
  for (auto at = slabs_.lower_bound(first_open_); at != slabs_.end(); at = slabs_.erase(at)) {
    drop_plain(at->second);
  }
}

std::uint64_t CubeStore::memory_in_use() const {
  std::uint64_t bytes = heap_in_use() + spare_.bytes() + (plain_.capacity() * sizeof(Word*));
  for (const auto& [id, slab] : slabs_) bytes += slab.memory();
  return bytes;
}

void CubeStore::make_room() {
  while (!has_room(0)) evict_one(false);
}

void CubeStore::evict_one(bool from_heap_too) {
  // Spare pages are worth a little room, but only where that costs no more than a write.
  const std::size_t worth_keeping = spills_ ? plan_.batch_bytes / 2 : 0;
  if (spare_.bytes() > worth_keeping) return void(spare_.take(0));

  // Pack before spilling; take large cubes before medium ones, those that have a file before those
  // that need one, and the longest-lived first.
  const auto urgency = [this](const Slab& slab) {
    return std::tuple(spills_ && slab.role == Role::kDone, !slab.plain.empty(), slab.bulk,
                      slab.file_bytes != 0, slab.last_use);
  };
  Slab* coldest = nullptr;
  for (auto& [id, slab] : slabs_) {
    const bool movable = slab.plain.empty() ? plan_.may_spill && slab.packed.size() != 0
                                            : from_heap_too || slab.own_pages.size() != 0;
    if (slab.bulk == Bulk::kSmall || id >= first_open_ || !movable) continue;
    if (coldest == nullptr || urgency(slab) > urgency(*coldest)) coldest = &slab;
  }
  if (coldest == nullptr && spare_.bytes() > 0) return spare_.trim(0);
  if (coldest == nullptr) {
    throw TooLarge("the cubes need more memory than was estimated; raise `memory`" +
                   std::string(plan_.may_spill ? "" : " or give `scratch` on a disk"));
  }

  if (coldest->plain.empty()) {
    if (coldest->file_bytes == 0) write(*coldest);
    drop_packed(*coldest);
  } else {
    // A slab that a checkpoint has written is read from its file.
    if (coldest->file_bytes == 0) pack(*coldest);
    drop_plain(*coldest);
  }
}

void CubeStore::pack(Slab& slab) {
  assert(!slab.plain.empty());
  // Packing is planned to reuse the memory of a batch's lists, which malloc would otherwise keep.
  if (!std::exchange(is_trimmed_, true)) os::trim_heap();
  slab.frames = cut_frames(slab, sizes_);
  std::size_t most = 0;
  for (const Frame& frame : slab.frames) most += Packer::most_bytes(frame.words);
  const bool is_dense = slab.role == Role::kDone || sizes_.planes;
  const std::size_t likely = slab.words * sizeof(Word) * 2 / (is_dense ? 2 : 5);
  slab.packed = PagedArray<std::byte>(most, spare_.take(likely));
  std::atomic<std::size_t> used = 0;
  workers_.for_each(slab.frames.size(), [&](std::size_t i, int worker) {
    Frame& frame = slab.frames[i];
    const auto bytes = packers_[worker].pack(slab.plain.subspan(frame.word, frame.words),
                                             sparse_values_ && slab.role == Role::kValue);
    frame.offset = used.fetch_add(bytes.size());
    frame.bytes = static_cast<std::uint32_t>(bytes.size());
    std::memcpy(&slab.packed[frame.offset], bytes.data(), bytes.size());
  });
  slab.packed.shrink(used);
  statistics_.packed_bytes += slab.words * sizeof(Word);
}

void CubeStore::write(Slab& slab) {
  if (!has_disk_for(packed_start(slab) + slab.packed.size())) throw TooLarge(kNoDisk);
  make_folder(folder_);
  write_slab(path_of(slab), slab);
  disk_ += slab.file_bytes;
  statistics_.written_bytes += slab.file_bytes;
  statistics_.peak_disk = std::max(statistics_.peak_disk, disk_);
}

void CubeStore::write_behind() {
  if (!spills_ || !is_checkpointed_) return;
  for (auto& [id, slab] : slabs_) {
    if (slab.packed.size() != 0 && slab.file_bytes == 0) write(slab);
  }
}

void CubeStore::remove_file(const SlabRecord& slab) {
  remove_quietly(path_of(slab));
  disk_ -= slab.file_bytes;
}

void CubeStore::expect(CubeRef cube, std::size_t words) const {
  const Slab& slab = slabs_.at(cube.slab);
  if (slab.packed.size() != 0 || slab.bulk != Bulk::kLarge) return;
  const auto frames = frames_of(slab, cube.word, words);
  const auto [first, last] = std::ranges::minmax_element(frames, {}, &Frame::offset);
  File::open(path_of(slab))
      .read_ahead(packed_start(slab) + first->offset, last->offset + last->bytes - first->offset);
}

void CubeStore::unpack(CubeRef cube, std::span<Word> words, int worker) {
  const Slab& slab = slabs_.at(cube.slab);
  Packer& mine = packers_[worker];
  // The file is opened for each cube, since slabs can outnumber a process's open files.
  std::optional<File> file;
  if (slab.packed.size() == 0) file.emplace(File::open(path_of(slab)));
  for (const Frame& frame : frames_of(slab, cube.word, words.size())) {
    const std::span<std::byte> bytes =
        file ? mine.buffer(frame.bytes) : slab.packed.span().subspan(frame.offset, frame.bytes);
    if (file) file->read_at(packed_start(slab) + frame.offset, bytes);
    if (!mine.unpack(bytes, words.subspan(frame.word - cube.word, frame.words), !file)) {
      throw DamagedFile((file ? path_of(slab).string() : "a cube in memory") +
                        " fails its checksum");
    }
  }
}

std::vector<SlabRecord> CubeStore::save() {
  is_checkpointed_ = true;
  std::vector<SlabRecord> saved;
  for (auto& [id, slab] : slabs_) {
    if (slab.file_bytes == 0) {
      const bool is_plain = !slab.plain.empty();
      if (is_plain) pack(slab);
      const bool fits = !is_plain || has_disk_for(packed_start(slab) + slab.packed.size());
      if (fits) write(slab);
      if (is_plain) drop_packed(slab);
      if (!fits) throw TooLarge(kNoDisk);
    }
    saved.push_back(static_cast<const SlabRecord&>(slab));
  }
  // Syncing afterwards lets the disk work while later slabs are being packed.
  for (auto& [id, slab] : slabs_) {
    if (!std::exchange(slab.in_checkpoint, true)) File::open(path_of(slab)).sync();
  }
  return saved;
}

void CubeStore::forget_dead() {
  for (const SlabRecord& slab : std::exchange(dead_, {})) remove_file(slab);
}

bool CubeStore::hoarding() const {
  // A checkpoint frees these files but takes time, so they may grow to one part in this many.
  constexpr std::uint64_t kDiskParts = 6;
  std::uint64_t dead = 0;
  for (const SlabRecord& slab : dead_) dead += slab.file_bytes;
  // Near the cap on the disk, they may take only as much as is still free.
  const std::uint64_t free = plan_.most_disk - std::min(disk_, plan_.most_disk);
  return dead > std::min(std::max(statistics_.peak_disk / kDiskParts, kMiB), free);
}

std::vector<const Slab*> CubeStore::restore(const std::map<std::uint32_t, SlabRecord>& records,
                                            const std::function<bool(Ordinal)>& owns) {
  // Under another number of ranks, several may need one slab. Each is checked by at least one.
  const auto is_needed = [&](const SlabRecord& slab) {
    if (slab.id % plan_.ranks == rank_) return true;
    FileReader in = open_slab(path_of(slab));
    return std::ranges::any_of(in.array<Ordinal>(in.array<SlabHeader>(1)[0].blocks),
                               [&](Ordinal i) { return i >= sizes_.dimensions.size() || owns(i); });
  };
  if (!records.empty()) plain_.resize(records.rbegin()->first + 1);
  std::vector<const Slab*> restored;
  for (const auto& [id, record] : records) {
    if (!is_needed(record)) continue;
    Slab& slab = slabs_[id] = {record};
    slab.in_checkpoint = true;
    disk_ += slab.file_bytes;
    restored.push_back(&slab);
  }
  workers_.for_each(restored.size(), [&](std::size_t i, int /*worker*/) {
    Slab& slab = slabs_.at(restored[i]->id);
    read_slab(open_slab(path_of(slab)), sizes_, slab);
  });
  for (auto& [id, slab] : slabs_) {
    if (slab.bulk != Bulk::kSmall) continue;
    make_plain(slab);
    unpack({id, 0}, slab.plain, 0);
  }
  first_open_ = plain_.size();
  statistics_.peak_disk = disk_;
  is_checkpointed_ = true;
  return restored;
}

}  // namespace sylver
