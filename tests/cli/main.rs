//! The program as its users meet it: the real binary, in a folder of its own.

mod answers;
mod authoring;
mod class;
mod columns;
mod data_files;
mod docs;
mod document;
mod exports;
mod grade;
mod init;
mod limits;
mod lock;
mod maths;
mod mistakes;
mod output;
mod plots;
mod properties;
mod prose;
mod results;
mod rounding;
mod safety;
mod sandbox;
mod sections;
mod statements;
mod words;
mod workbooks;
