mod coaching;
mod device;
mod formats;
mod mangled;
mod merge;
mod samples;
mod storage;
mod transfer;
