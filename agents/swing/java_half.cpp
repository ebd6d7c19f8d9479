#include "swing/java_half.h"

#include "loop/album.h"
#include "loop/chosen_file.h"
#include "x11/devices.h"

#include <cstdlib>
#include <dlfcn.h>
#include <jni.h>
#include <unistd.h>

#include <X11/Xlib.h>

namespace guidart::agent::swing {
namespace {

const Host* lender = nullptr;
JNIEnv* java = nullptr;
jclass agent_class = nullptr;
jmethodID ask_method = nullptr;
Display* display = nullptr;

std::string bytes_of(JNIEnv* caller, jbyteArray array) {
  std::string bytes(static_cast<std::size_t>(caller->GetArrayLength(array)), '\0');
  caller->GetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()),
                             reinterpret_cast<jbyte*>(bytes.data()));
  return bytes;
}

jbyteArray array_of(JNIEnv* caller, const std::string& bytes) {
  jbyteArray array = caller->NewByteArray(static_cast<jsize>(bytes.size()));
  caller->SetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()),
                             reinterpret_cast<const jbyte*>(bytes.data()));
  return array;
}

std::string ascii_of(JNIEnv* caller, jstring text) {
  std::string ascii(static_cast<std::size_t>(caller->GetStringUTFLength(text)), '\0');
  caller->GetStringUTFRegion(text, 0, caller->GetStringLength(text), ascii.data());
  return ascii;
}

template <typename Function>
JNINativeMethod native(const char* name, const char* signature, Function* function) {
  return {const_cast<char*>(name), const_cast<char*>(signature), reinterpret_cast<void*>(function)};
}

jstring name_pixels(JNIEnv* caller, jclass /*host*/, jintArray pixels, jint width, jint height,
                    jint layout) {
  void* data = caller->GetPrimitiveArrayCritical(pixels, nullptr);
  const std::string name = name_picture({static_cast<const unsigned char*>(data), width, height,
                                         static_cast<std::size_t>(width) * sizeof(jint)},
                                        static_cast<unsigned>(layout));
  caller->ReleasePrimitiveArrayCritical(pixels, data, JNI_ABORT);
  return caller->NewStringUTF(name.c_str());
}

/// Those of Host.java.
void register_natives(jclass host) {
  const std::array methods{
      native(
          "movePointer", "(II)V",
          +[](JNIEnv*, jclass, jint x, jint y) {
            x11::move_pointer(display, x, y);
            XSync(display, False);
          }),
      native(
          "click", "(Ljava/lang/String;)V",
          +[](JNIEnv* caller, jclass, jstring action) {
            x11::click_button(display, x11::click_for(ascii_of(caller, action)));
            XSync(display, False);
          }),
      native(
          "setButton", "(Z)V",
          +[](JNIEnv*, jclass, jboolean down) {
            x11::set_button(display, down != 0);
            XSync(display, False);
          }),
      native(
          "parkPointer", "()V",
          +[](JNIEnv*, jclass) {
            x11::park_pointer(display);
            XSync(display, False);
          }),
      native("namePicture", "([IIII)Ljava/lang/String;", name_pixels),
      native(
          "chosenFile", "(Ljava/lang/String;[B)[B",
          +[](JNIEnv* caller, jclass, jstring action, jbyteArray name) {
            return array_of(caller,
                            chosen_file({0, ascii_of(caller, action), bytes_of(caller, name)}));
          }),
      native(
          "rest", "()V", +[](JNIEnv*, jclass) {
            lender->rest();
            lender->clock->monotonic = lender->thread_time();
          })};
  java->RegisterNatives(host, methods.data(), methods.size());
}

/// Null on a thread that is not Java's. The launcher does not share the machine's symbols.
JNIEnv* this_threads_java() {
  void* library = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
  auto* list_machines =
      reinterpret_cast<decltype(&JNI_GetCreatedJavaVMs)>(dlsym(library, "JNI_GetCreatedJavaVMs"));
  JavaVM* machine = nullptr;
  jsize count = 0;
  void* found = nullptr;
  if (list_machines != nullptr && list_machines(&machine, 1, &count) == JNI_OK && count == 1) {
    machine->GetEnv(&found, JNI_VERSION_1_8);
  }
  return static_cast<JNIEnv*>(found);
}

/// It has no parent, so neither the application nor the agent sees the other's classes.
jobject make_class_loader() {
  const std::string jar = std::string("file:") + std::getenv("GUIDART_AGENTS") + "/agent-swing.jar";
  jclass url = java->FindClass("java/net/URL");
  jclass loader = java->FindClass("java/net/URLClassLoader");
  jobject place = java->NewObject(url, java->GetMethodID(url, "<init>", "(Ljava/lang/String;)V"),
                                  java->NewStringUTF(jar.c_str()));
  return java->NewObject(
      loader, java->GetMethodID(loader, "<init>", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V"),
      java->NewObjectArray(1, url, place), nullptr);
}

/// The agent has failed, and can say nothing true about the application any more.
void end_on_exception() {
  if (java->ExceptionCheck() != 0) {
    dprintf(STDERR_FILENO, "guidart: its agent for Swing has failed\n");
    java->ExceptionDescribe();
    _exit(1);
  }
}

jclass load_class(jobject loader, const char* name) {
  jobject loaded =
      java->CallObjectMethod(loader,
                             java->GetMethodID(java->GetObjectClass(loader), "loadClass",
                                               "(Ljava/lang/String;)Ljava/lang/Class;"),
                             java->NewStringUTF(name));
  end_on_exception();
  return static_cast<jclass>(java->NewGlobalRef(loaded));
}

} // namespace

bool load_java_half(const Host& host) {
  lender = &host;
  java = this_threads_java();
  if (java == nullptr) {
    return false;
  }
  if (agent_class == nullptr) {
    jobject loader = make_class_loader();
    end_on_exception();
    register_natives(load_class(loader, "guidart.swing.Host"));
    agent_class = load_class(loader, "guidart.swing.Agent");
    ask_method = java->GetStaticMethodID(agent_class, "ask", "([B)[B");
    end_on_exception();
    display = XOpenDisplay(nullptr);
  }
  return display != nullptr && ask({"attach"}).at(0) == "true";
}

std::vector<std::string> ask(const std::vector<std::string>& question) {
  std::string text;
  for (const std::string& word : question) {
    text.append(word).push_back('\0');
  }
  java->PushLocalFrame(2);
  jobject answer = java->CallStaticObjectMethod(agent_class, ask_method, array_of(java, text));
  end_on_exception();
  text = bytes_of(java, static_cast<jbyteArray>(answer));
  java->PopLocalFrame(nullptr);
  std::vector<std::string> fields;
  for (std::size_t at = 0; at < text.size(); at += fields.back().size() + 1) {
    fields.emplace_back(text.c_str() + at);
  }
  return fields;
}

} // namespace guidart::agent::swing
