# Debian's 32-bit Lua is unpacked among the tools, so that the system gains no architecture.
if [ "$(uname -m)" != x86_64 ]; then
  echo "skipped: this needs x86-64"
  exit
fi
need build command busted gcc-multilib

unpack_i386() (
  mkdir -p "$1/lists/partial" && cd "$1" || exit
  apt=(apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o Dir::Cache="$1"
    -o Dir::State::Lists="$1/lists" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update &&
    "${apt[@]}" download lua5.4 libreadline8 libtinfo6 libuv1 lua-{filesystem,luv,system,term} || exit
  for package in *.deb; do dpkg -x "$package" . || exit; done
  rm -r lists ./*.deb
)
fetch_tool lua5.4-i386 unpack_i386

use_build 32bit "-O2 -m32 -Wno-conversion -idirafter /usr/include/x86_64-linux-gnu"
LIB=$TOOL/usr/lib/i386-linux-gnu
export PATH=$TOOL/usr/bin:$PATH LD_LIBRARY_PATH=$LIB:$TOOL/lib/i386-linux-gnu
export LUA_CPATH_5_4="$LIB/lua/5.4/?.so"

check "Lua has 32-bit pointers" lua5.4 -e 'assert(string.packsize "T" == 4)'
check_suite "the inner layers on 32 bits" \
  sh spec/run.sh --exclude-tags=slow spec/{base,input,readers,engine,games,rules,classic}
